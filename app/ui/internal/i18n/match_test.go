package i18n

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func speak(t *testing.T, locale string) {
	t.Helper()
	t.Setenv("LC_ALL", locale+".UTF-8")
	t.Setenv("LANGUAGE", "")
	Load()
}

func TestTheSystemChoosesTheLanguage(t *testing.T) {
	var complaints bytes.Buffer
	log.SetOutput(&complaints)
	defer log.SetOutput(os.Stderr)
	for locale, want := range map[string]string{
		"ru_RU": "Отказать Вставить 21 день", "ru_KZ": "Отказать Вставить 21 день", "vi_VN": "Từ chối Dán 21 ngày",
		"zh_CN": "拒绝 粘贴 21 天", "zh_SG": "拒绝 粘贴 21 天", "zh_TW": "拒绝 粘贴 21 天",
		"de_AT": "Deny Paste 21 days", "uk_UA": "Deny Paste 21 days", "pt_BR": "Deny Paste 21 days", "ja_JP": "Deny Paste 21 days",
	} {
		speak(t, locale)
		if got := lang.L("Deny") + " " + lang.L("Paste") + " " + lang.N("{{.Count}} days", 21, map[string]int{"Count": 21}); got != want {
			t.Errorf("%s: %q, want %q", locale, got, want)
		}
	}
	if complaints.Len() > 0 {
		t.Error(complaints.String())
	}
}

func TestActions(t *testing.T) {
	speak(t, "ru_RU")
	for english, want := range map[string]string{
		"Click button “Send” (shown as “Go”) with Ctrl+Shift held":              "Нажать на кнопку “Send” (на экране: “Go”), удерживая Ctrl+Shift",
		"Type •••••• into unnamed field “#pw”":                                  "Ввести •••••• в поле без названия “#pw”",
		"Type “a”, then press Tab, then press Enter in the page":                "Набрать “a”, затем нажать Tab, затем нажать Enter, выбрав страницу",
		"Take a picture of the page “Inbox” and save it as “/a.png”":            "Сфотографировать страницу “Inbox” и сохранить как “/a.png”",
		"Read your history from 2 Jan 2026 to 3 Feb 2026, where it matches “a”": "Прочитать вашу историю с 02.01.2026 по 03.02.2026, где встречается “a”",
		// What does not fit as a whole stays English as a whole.
		"Click treeitem “Send”":             "",
		"Click button “Send”, and then pay": "",
		"Click button “cut off…":            "",
		"Do {{.Text}} {{":                   "",
	} {
		if want == "" {
			want = english
		}
		if got := Action(english); got != want {
			t.Errorf("%s\n got %s\nwant %s", english, got, want)
		}
	}
}

func TestQuotedTextIsNeverTakenForAPhrase(t *testing.T) {
	speak(t, "zh_CN")
	texts := []string{"{{.Element}}", `{{printf "%9d" 1}}`, "a” into field “b", "” (shown as “Cancel”)", "<b>&amp;", "%s", ""}
	for _, kind := range phrases {
		for _, phrase := range kind {
			texts = append(texts, regexp.MustCompile(`\{\{.*?\}\}`).ReplaceAllString(phrase, "“x”"))
		}
	}
	for _, text := range texts {
		quoted := consent.Quote(text, 300)
		if got, want := Action("Type "+quoted+" into field "+quoted), "在输入框"+quoted+"中输入"+quoted; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := Client("Unverified: calls itself The command line"); got != "未验证：自称 The command line" {
		t.Errorf("a claimed name is shown as %s", got)
	}
}

func TestEveryKindOfStepIsTranslated(t *testing.T) {
	speak(t, "ru_RU")
	for _, step := range []string{`"navigate", "url": "1"`, `"openTab", "url": "1"`, `"back"`, `"forward"`, `"reload"`, `"closeTab"`, `"click", "count": 2`,
		`"hover"`, `"fill", "value": "1"`, `"fill"`, `"press", "keys": "5"`, `"press", "value": "1"`, `"scroll"`, `"scroll", "offset": {"x": 0, "y": -9}`,
		`"drag"`, `"upload", "value": "1"`, `"dialog", "dismiss": true`, `"dialog", "value": "1"`, `"switchTab", "tab": 2`, `"switchTab", "what": "title"`,
		`"wait", "condition": "1"`, `"wait", "what": "count", "is": "atLeast", "value": "1"`, `"assert", "what": "attribute", "is": "lacks"`,
		`"assert", "what": "url", "is": "differs"`, `"extract", "what": "table", "saveAs": "_"`, `"extract", "what": "list"`, `"screenshot", "fullPage": true`,
		`"script", "code": "1"`, `"request", "method": "_"`, `"if", "condition": "1"`, `"forEach", "as": "_"`,
	} {
		var s flow.Step
		if err := json.Unmarshal([]byte(`{"target": [{"by": "role", "role": "button", "value": "1", "near": "2"}], "do": `+step+`}`), &s); err != nil {
			t.Fatal(err)
		}
		if got := Action(s.Sentence(nil)); strings.ContainsAny(got, "aeiou") {
			t.Errorf("%s is left as %s", step, got)
		}
	}
}
