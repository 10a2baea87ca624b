package consent

import (
	"testing"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"example.com": "https://example.com/", " EXAMPLE.com:443/A?b#c ": "https://example.com/A?b#c", "127.0.0.1:8080": "http://127.0.0.1:8080/",
		"localhost:3000/x": "http://localhost:3000/x", "[::1]:80": "http://[::1]/", "пример.рф": "https://xn--e1afmkfd.xn--p1ai/", "about:blank": Blank,
		"example.com:8080": "https://example.com:8080/", `https://a.example\@b.example`: "https://a.example/@b.example", "http://0x7f.1": "http://127.0.0.1/",
		"file:///etc": "", "javascript:1": "", "java\nscript:alert(1)": "", "": "", "/path": "", "http://": "", "two words": "", "about:blankx": "",
	} {
		address, _ := ParseAddress(text)
		expect(t, text, address.URL, want)
	}
}

func TestSplitSiteStressesTheRegistrableDomain(t *testing.T) {
	for origin, want := range map[string]string{
		"https://bank.com.evil.co.uk": "bank.com.|evil.co.uk|", "http://a.b.example.com:81": "http://a.b.|example.com|:81",
		"https://me.github.io": "|me.github.io|", "http://127.0.0.1:9": "http://|127.0.0.1|:9",
	} {
		before, domain, after := SplitSite(origin)
		expect(t, origin, before+"|"+domain+"|"+after, want)
	}
}

func TestQuote(t *testing.T) {
	expect(t, "controls", Quote("a\u202e\u200b\x00b\n\t c", 20), "“ab c”")
	expect(t, "its own marks", Quote("OK” and “x", 20), `“OK" and "x”`)
	expect(t, "cut", Quote("tiếng Việt", 5), "“tiếng…”")
}

func TestRisks(t *testing.T) {
	for _, label := range []string{
		"Send", "Pay $20", "Place your order", "DELETE", "Ｄｅｌｅｔｅ", "Se\u200bnd", "sendButton", "Authorize app", "Отправить", "Оплатить заказ", "Удалить всё",
		"Gửi", "Gu\u031b\u0309i", "Thanh toán", "Xóa thư", "发送", "立即支付", "删除",
	} {
		expect(t, label, len(Risks(label)), 1)
	}
	for _, label := range []string{"Next", "Sender", "Payload", "Search", "Postcode", "Compose", "Далее", "Отправитель", "Tìm kiếm", "搜索", "Sign in"} {
		expect(t, label, len(Risks(label)), 0)
	}
	for label, want := range map[string]bool{"Card number": true, "user_password": true, "Mật khẩu": true, "验证码": true, "Passenger": false, "Postal code": false, "Shipping": false} {
		expect(t, label, LooksSecret(label), want)
	}
}

func TestCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"https://u:pw@a.example/?access_token=x&page=2": "https://u:••••••@a.example/?access_token=••••••&page=2",
		`{"password": "x", "name": "y"}`:                `{"password": "••••••", "name": "y"}`,
		"?auth=Bearer abcdefghijklmnop":                 "?auth=•••••• ••••••",
		"Bearer abcdefghijklmnop":                       "Bearer ••••••",
	} {
		expect(t, text, Redact(text), want)
	}
	for address, want := range map[string]string{
		"https://a.example/r?code=1": "https://a.example/r", "https://a.example/#x=a1b2c3d4e5f6a1b2c3d4e5f6a1": "https://a.example/",
		"https://a.example/?q=how+to+change+a+wheel#top": "https://a.example/?q=how+to+change+a+wheel#top",
	} {
		expect(t, address, WithoutCredentials(address), want)
	}
}
