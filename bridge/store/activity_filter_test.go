package store

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// idsOf returns the ids that a filter picks, oldest first, having checked that paging and exporting agree on them.
func idsOf(t *testing.T, s *Store, f Filter) string {
	t.Helper()
	var paged, exported []int64
	for page := must(s.Entries(f, 0, 1)); len(page) > 0; page = must(s.Entries(f, page[0].ID, 1)) {
		paged = slices.Insert(paged, 0, page[0].ID)
	}
	err := s.Each(t.Context(), f, func(e consent.Entry) error {
		exported = append(exported, e.ID)
		return nil
	})
	if err != nil || !slices.Equal(paged, exported) {
		t.Errorf("%+v: the pages hold %v, and the export %v (%v)", f, paged, exported, err)
	}
	return fmt.Sprint(paged)
}

func TestSearchTextStaysText(t *testing.T) {
	s := fresh(t)
	for _, action := range []string{
		`Click “50% off”`, `Click “500 off”`, `Fill user_name`, `Fill username`, `Click “ОПЛАТИТЬ Заказ”`,
		`Type “скидка* [да]?”`, `Open C:\temp, it's “Tiếng Việt”`, `Click “删除”`,
	} {
		must(s.AddEntry(consent.Entry{Action: action, Site: "https://shop.test", Client: "Editor"}))
	}
	for text, want := range map[string]string{
		"50%": "[1]", "%": "[1]", "_": "[3]", "r_n": "[3]", `\`: "[7]", "it's": "[7]", "' OR 1 --": "[]",
		"оплатить": "[5]", "зАКАЗ click": "[5]", "TIẾNG": "[7]", "删": "[8]",
		"СКИДКА*": "[6]", "с*а": "[]", "[ДА]?": "[6]", "д?": "[]", "[а-я]": "[]",
		"FILL shop.test editor": "[3 4]", "usernamehttps": "[]", "fill\x00": "[3 4]", strings.Repeat("я", 60000): "[]",
	} {
		if got := idsOf(t, s, Filter{Text: text}); got != want {
			t.Errorf("%.20q found %s, want %s", text, got, want)
		}
	}
}

type onePhrase struct{}

func (onePhrase) IDsWith(word string) []string {
	if word == "нажать" {
		return []string{"test.click"}
	}
	return nil
}

func TestSearchFindsATranslatedPhrase(t *testing.T) {
	s := fresh(t)
	for _, id := range []string{"test.click", "test.clickTwice"} {
		action := consent.Say(id, "Click {{.Name}}").With("Name", "Send")
		must(s.AddEntry(consent.Entry{Action: action.String(), Wording: consent.EntryWording{Action: action}}))
	}
	if got := idsOf(t, s, Filter{Text: "нажать send", Phrasebook: onePhrase{}}); got != "[1]" {
		t.Errorf("found %s", got)
	}
}

func TestDaysPickEntriesEvenIfTheClockWasSetBack(t *testing.T) {
	s := fresh(t)
	for _, moment := range []string{"01 23:59:59", "02 00:00:00", "05 12:00:00", "02 23:59:59", "03 00:00:00"} {
		must(s.AddEntry(consent.Entry{Time: must(time.ParseInLocation(time.DateTime, "2026-03-"+moment, time.Local))}))
	}
	for days, want := range map[[2]string]string{
		{"2026-03-02", "2026-03-02"}: "[2 4]",
		{"2026-03-03", ""}:           "[3 5]",
		{"", "2026-03-01"}:           "[1]",
		{"2027-01-01", ""}:           "[]",
	} {
		since, before, err := Days(days[0], days[1])
		if got := idsOf(t, s, Filter{Since: since, Before: before}); err != nil || got != want {
			t.Errorf("%v found %s, want %s (%v)", days, got, want, err)
		}
	}
	for _, days := range [][2]string{{"yesterday", ""}, {"", "2026-02-30"}, {"2026-03-02", "2026-03-01"}} {
		if _, _, err := Days(days[0], days[1]); err == nil {
			t.Errorf("%v was accepted", days)
		}
	}
}

func TestTaskAndRiskAreStoredAndExportedLast(t *testing.T) {
	s := fresh(t)
	must(s.AddEntry(consent.Entry{Time: time.UnixMilli(1000), Task: 7}))
	must(s.AddEntry(consent.Entry{Time: time.UnixMilli(2000)}))
	must(s.AddEntry(consent.Entry{Time: time.UnixMilli(3000), Task: 7, Risky: true, Effect: consent.EffectPay, Outcome: "ok"}))
	if got := idsOf(t, s, Filter{Task: 7}) + idsOf(t, s, Filter{RiskyOnly: true}); got != "[1 3][3]" {
		t.Errorf("found %s", got)
	}
	want := TaskSummary{Entries: 2, Risky: 1, First: time.UnixMilli(1000), Last: time.UnixMilli(3000)}
	if got := must(s.SummarizeTask(t.Context(), 7)); got != want {
		t.Errorf("the summary is %+v", got)
	}
	var table, lines bytes.Buffer
	if s.ExportCSV(t.Context(), &table, Filter{}) != nil || s.ExportJSONLines(t.Context(), &lines, Filter{}) != nil {
		t.Fatal("cannot export")
	}
	rows := must(csv.NewReader(&table).ReadAll())
	if got := fmt.Sprint(rows[0][12:], rows[2][12:], rows[3][12:]); got != "[outcome task risky effect] [  false ] [ok 7 true pay]" {
		t.Errorf("the rows end in %s", got)
	}
	if !strings.HasSuffix(lines.String(), `"outcome":"ok","task":7,"risky":true,"effect":"pay"}`+"\n") {
		t.Errorf("the lines are %s", &lines)
	}
}

// BenchmarkSearch times the first page of each kind of filter in a log of a million entries.
func BenchmarkSearch(b *testing.B) {
	s := must(Open(b.TempDir() + "/test.db"))
	defer s.Close()
	must(s.writer.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
		INSERT INTO activity (time, client, tool, browser, site, action, detail, locators, scopes, decision, basis,
			duration_ms, outcome, task, risky)
		SELECT i * 7776, 'Editor', 'chrome_click_element', 'Chrome', 'https://mail.example.com', 'Click button “Письмо ' || i || '”',
			'', '{}', '[]', 'granted', 'allowed for this task', 12, 'ok', i / 50 + 1, i % 5000 = 0 FROM n`))
	day := func(n int) time.Time { return time.UnixMilli(0).AddDate(0, 0, n) }
	for name, f := range map[string]Filter{
		"none": {}, "task": {Task: 9}, "risky": {RiskyOnly: true},
		"old day": {Since: day(2), Before: day(3)}, "month": {Since: day(60)},
		"common word": {Text: "письмо"}, "absent word": {Text: "invoice"}, "absent Russian word": {Text: "счёт"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(s.Search(context.Background(), f, 0, 101))
			}
		})
	}
}
