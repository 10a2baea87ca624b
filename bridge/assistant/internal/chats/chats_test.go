package chats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func newChat(t *testing.T) Chat {
	t.Helper()
	chat, err := NewStore(t.Context(), t.TempDir(), nil).Chat("00000000-0000-4000-8000-000000000000")
	if err != nil {
		t.Fatal(err)
	}
	return chat
}

func add(t *testing.T, chat Chat, name string, data []byte) Document {
	t.Helper()
	added, err := chat.Add(t.Context(), name, data)
	if err != nil {
		t.Fatal(err)
	}
	return added
}

func best(t *testing.T, chat Chat, question string) Passage {
	t.Helper()
	passages, err := chat.Search(t.Context(), question)
	if err != nil {
		t.Fatal(err)
	}
	return append(passages, Passage{})[0]
}

func cell(text string) string { return `<c t="inlineStr"><is><t>` + text + `</t></is></c>` }

func TestEachKindOfDocumentIsCited(t *testing.T) {
	chat := newChat(t)
	rows := `<row>` + cell("Name") + `</row><row>` + cell("two\nlines"+strings.Repeat(" long", 70)) + `</row><row>` + cell("Walrus") + `</row>`
	workbook := add(t, chat, "zoo.xlsx", documenttest.Zip(documenttest.ExcelParts(rows, "")))
	add(t, chat, "договор.docx", documenttest.Zip(documenttest.WordParts(`<w:p><w:r><w:t>Аренда платится в марте.</w:t></w:r></w:p>`)))
	add(t, chat, "notes.md", []byte(strings.Repeat("Nothing happened today.\r\n", 400)+"The key is under the mat."))
	add(t, chat, "page.HTML", []byte(`<style>p { otter: 1 }</style><script>otter()</script><p>Tea &amp; <b>otter</b>s<table><tr><td>a<td>b</table>`))

	for question, want := range map[string]Passage{
		"walrus":               {Place: Place{Document: "zoo.xlsx", First: 3, Last: 3}, Text: "Name\nWalrus"},
		"когда платить аренду": {Place: Place{Document: "договор.docx"}, Text: "Аренда платится в марте."},
		"where is the key":     {Place: Place{Document: "notes.md", First: 333, Last: 401}, Text: "The key is under the mat."},
		"otters":               {Place: Place{Document: "page.HTML"}, Text: "Tea & otters a b"},
	} {
		got := best(t, chat, question)
		if got.Document != want.Document || got.First != want.First || got.Last != want.Last || !strings.HasSuffix(got.Text, want.Text) {
			t.Errorf("%s: got %+v", question, got)
		}
	}
	if sheet, err := chat.ReadFile("zoo.xlsx", 1); !strings.HasSuffix(string(sheet), "\nWalrus") || !strings.HasSuffix(workbook.Files[1].Name, ".csv") {
		t.Errorf("Python gets %q as %v (%v)", sheet, workbook.Files, err)
	}

	if err := chat.Remove("zoo.xlsx"); err != nil || best(t, chat, "walrus").Document != "" {
		t.Errorf("a removed document is still found (%v)", err)
	}
	other, _ := chat.store.Chat("11111111-0000-4000-8000-000000000000")
	if found := best(t, other, "otters"); found.Document != "" {
		t.Errorf("another chat finds %+v", found)
	}
}

func TestLimitsAndNames(t *testing.T) {
	chat := newChat(t)
	for _, name := range []string{"", "..", "../x", "a\nb", strings.Repeat("x", 256)} {
		if _, err := chat.Add(t.Context(), name, []byte("text")); err == nil {
			t.Errorf("the name %q was taken", name)
		}
	}
	if _, err := chat.store.Chat("../" + strings.Repeat("0", 33)); err == nil {
		t.Error("a path was taken for an id")
	}
	for i := range maxDocuments {
		add(t, chat, fmt.Sprint(i), []byte("old"))
	}
	add(t, chat, "0", []byte("new"))
	_, err := chat.Add(t.Context(), "one more", []byte("text"))
	documents, _ := chat.Documents()
	if err == nil || len(documents) != maxDocuments || best(t, chat, "new").Document != "0" {
		t.Errorf("%d documents, and %v", len(documents), err)
	}
}
