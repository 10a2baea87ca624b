package i18n

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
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

func TestPluralsAndDates(t *testing.T) {
	run := consent.Say("plan.run", "Run the flow {{.Name}}, of {{.Count}} steps").With("Name", "“a”")
	day := time.Date(2026, time.May, 3, 0, 0, 0, 0, time.UTC)
	all := consent.Join("|", run.With("Count", 21), run.With("Count", 5), consent.Day(day), consent.Date(day))
	for locale, want := range map[string]string{
		"ru_RU": "Запустить сценарий “a” из 21 шага|Запустить сценарий “a” из 5 шагов|3 мая|3 мая 2026",
		"vi_VN": "Chạy quy trình “a”, gồm 21 bước|Chạy quy trình “a”, gồm 5 bước|3 thg 5|3 thg 5, 2026",
		"zh_CN": "运行流程“a”，共 21 步|运行流程“a”，共 5 步|5月3日|2026年5月3日",
		"de_AT": all.String(),
	} {
		speak(t, locale)
		if got := Text(all); got != want {
			t.Errorf("%s: %s, want %s", locale, got, want)
		}
	}
}

func TestAPhraseOfAnotherVersionStaysEnglish(t *testing.T) {
	speak(t, "ru_RU")
	for want, message := range map[string]consent.Message{
		`Wave {{printf "%d" 1}} at кнопку`: consent.Say("gone", `Wave {{printf "%d" 1}} at {{.Element}}`).
			With("Element", consent.Say("role.button", "button")),
		"Click “a”": consent.Say("action.click", "Click {{.Renamed}}").With("Renamed", "“a”"),
	} {
		if got := Text(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOutsideTextIsNeverATemplateOrAPhrase(t *testing.T) {
	speak(t, "zh_CN")
	texts := []string{"{{.Element}}", `{{printf "%9d" 1}}`, "{{", "a” into field “b", "<b>&amp;", "%s", "action.click"}
	for _, phrase := range phrases(t) {
		texts = append(texts, phrase.english)
	}
	for _, text := range texts {
		step := flow.Step{Kind: flow.Fill, Value: text, Target: locator.Target{{By: locator.Role, Role: "textbox", Value: text}}}
		want := "在输入框" + consent.Quote(text, 80) + "中输入" + consent.Quote(text, flow.InSentence)
		if got := Text(step.Wording(nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := Text(consent.Verbatim(text)); got != text {
			t.Errorf("%s is shown as %s", text, got)
		}
	}
	if got := Text(consent.Client{Name: "The command line"}.Wording()); got != "未验证：自称 The command line" {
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
		if got := Text(s.Wording(nil)); strings.ContainsAny(got, "aeiou") {
			t.Errorf("%s is left as %s", step, got)
		}
	}
}
