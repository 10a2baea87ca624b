package approval

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestParseSpelling(t *testing.T) {
	for text, want := range map[string]driver.Spelling{
		`button "Save"`:   {Role: "button", Name: "Save"},
		` button"Save" `:  {Role: "button", Name: "Save"},
		`button 'Save'`:   {Role: "button", Name: "Save"},
		`button “Save”`:   {Role: "button", Name: "Save"},
		`"Save"`:          {Name: "Save"},
		`Save changes`:    {Name: "Save changes"},
		`Don't save`:      {Name: "Don't save"},
		`searchbox`:       {Role: "searchbox"},
		`link "a \"b\""`:  {Role: "link", Name: `a "b"`},
		`link "Заказы 🙂"`: {Role: "link", Name: "Заказы 🙂"},

		`- textbox "To" [ref=ref_7] [required] value="Ada"`: {Role: "textbox", Name: "To"},
		`link "Help" href="/help"`:                          {Role: "link", Name: "Help"},
		`- textbox [ref=ref_2]`:                             {Role: "textbox"},
	} {
		if got, err := parseSpelling(text); got != want || err != nil {
			t.Errorf("%s gives %+v, %v; want %+v", text, got, err, want)
		}
	}
	for _, text := range []string{`button "Save`, `button "a" "b"`, `button "\x"`, `""`, " "} {
		if _, err := parseSpelling(text); fault.CodeOf(err) != fault.BadArgument {
			t.Errorf("%s gives %v, want bad_argument", text, err)
		}
	}
}
