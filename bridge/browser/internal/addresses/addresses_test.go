package addresses

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func TestSecretsAreHiddenAndTheRestOfAnAddressStays(t *testing.T) {
	var secrets Secrets
	secrets.AddFields("https://a.test", "p", "user[key]")
	secrets.AddValues("correct horse", "admin")
	for address, want := range map[string]string{
		"https://b.test/in?user=ada&password=x#top":      "https://b.test/in?user=ada&password=*#top",
		"https://b.test/pay?cardNumber=4111&cvc=1":       "https://b.test/pay?cardNumber=*&cvc=*",
		"https://a.test/in?p=x&user%5Bkey%5D=y&page=2":   "https://a.test/in?p=*&user%5Bkey%5D=*&page=2",
		"https://a.test/sso?next=%2Fin%3Fp%3Dx&lang=vi":  "https://a.test/sso?next=*&lang=vi",
		"https://b.test/?p=2":                            "https://b.test/?p=2",
		"https://b.test/correct%20horse?q=correct+horse": "https://b.test/*?q=*",
		"https://b.test/admin/?q=administrator":          "https://b.test/admin/?q=administrator",
	} {
		if got := strings.ReplaceAll(secrets.Hide(address), consent.Dots, "*"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAddressesAreFoundInText(t *testing.T) {
	text := `Fetch at 'https://a.test/x?y=1' (from http://b.test:81/z), {"u":"wss://c.test/s"} or https://d.test.`
	want := `Fetch at 'https://a.test' (from http://b.test:81), {"u":"https://c.test"} or https://d.test.`
	if got := Replace(text, func(_, origin string) string { return origin }); got != want {
		t.Errorf("got %s", got)
	}
}
