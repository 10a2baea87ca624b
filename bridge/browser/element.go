package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// An element is a target as describe.js saw it when the action was planned.
type element struct {
	doc   *document // nil in a rehearsal, for an element that is not there yet
	point *Point    // if the call named it by a point

	ID                       int
	Tag, Type, Role          string
	Name, Text, Hints        string
	Frame, TakesText, Secret bool
	Checked, InForm          bool
	Submitter                string // the name of the button that Enter would press
	Destination              string
	NewTab                   bool // whether it is a link that opens one
	CSS, TestID              string
	Box                      Box
	Fingerprint, URL         string
	Count                    int  // how many shown elements matched
	HoldsFocus               bool // whether the focus is on it, or somewhere in it
	Clear                    bool // whether a click would have reached it
}

// ElementInfo tells an agent which element was acted on.
type ElementInfo struct {
	Ref     string `json:"ref"`
	TagName string `json:"tagName"`
	Role    string `json:"role"`
	Text    string `json:"text"`
	Rect    Box    `json:"rect"`
	// Matches is set if the selector fitted several elements, of which this is the first.
	Matches int `json:"matches,omitempty"`
}

func (el *element) info() ElementInfo {
	if el.doc == nil {
		return ElementInfo{}
	}
	info := ElementInfo{Ref: el.doc.ref(el.ID), TagName: strings.ToUpper(el.Tag), Role: el.Role, Text: el.Name, Rect: el.Box.rounded()}
	if el.Count > 1 {
		info.Matches = el.Count
	}
	return info
}

// String names the element in a prompt. Of what the page says about itself, only the quoted part is free text.
func (el *element) String() string {
	kind := map[string]string{
		"generic": "element", "textbox": "field", "searchbox": "search field", "spinbutton": "number field", "combobox": "list", "page": "the page",
	}[el.Role]
	if kind = cmp.Or(kind, el.Role); el.TakesText && el.Role == "combobox" {
		kind = "field"
	}
	switch name := consent.Quote(el.Name, 80); {
	case el.Role == "page":
		return kind
	case el.Name == "":
		return "unnamed " + kind + " " + consent.Quote(el.CSS[max(strings.LastIndex(el.CSS, "> ")+1, 0):], 60)
	case el.Text != "" && !strings.Contains(strings.ToLower(el.Name), strings.ToLower(el.Text)) && len(el.Text) > 3:
		return kind + " " + name + " (shown as " + consent.Quote(el.Text, 80) + ")"
	default:
		return kind + " " + name
	}
}

func (el *element) locators() map[string]string {
	locators := map[string]string{"role": el.Role, "name": consent.Plain(el.Name, 200), "css": consent.Plain(el.CSS, 500)}
	if el.TestID != "" {
		locators["testId"] = consent.Plain(el.TestID, 100)
	}
	return locators
}

func (el *element) secret() bool {
	return el.Secret || el.TakesText && el.Tag != "input" && consent.LooksSecret(el.Name+" "+el.Hints)
}

// pressWarnings says why a click on the element, or a key that presses it, must be asked even under a grant.
func (el *element) pressWarnings() []string {
	if scheme, _, _ := strings.Cut(el.Destination, ":"); !slices.Contains([]string{"", "http", "https", "about", "javascript", "blob", "data"}, scheme) {
		return []string{consent.WarnApp}
	}
	const headline = 40 // a link this long is an article's title, not a command
	if el.TakesText || el.Tag == "select" || el.Role == "link" && len([]rune(el.Name)) > headline {
		return nil
	}
	return consent.Risks(el.Name + " " + el.Text)
}

// leadsTo adds the site that pressing the element opens. A link that opens a new tab cannot be held once it is pressed.
func (el *element) leadsTo(r *consent.Request) {
	origin := consent.OriginOf(el.Destination)
	if origin != "" && origin != consent.Blank && origin != r.Site && !slices.Contains(r.Needs, read(origin)) {
		r.Needs = append(r.Needs, read(origin))
	}
}

// bound is the element as agent.js checks it before it acts.
func (el *element) bound(pass *consent.Pass) object {
	bound := object{"id": el.ID, "fingerprint": el.Fingerprint, "point": el.point}
	if asked(pass) {
		bound["url"] = el.URL
	}
	return bound
}

// A Located is an element with the ways to find it again. Its rectangle is in the tab's viewport.
type Located struct {
	ElementInfo
	Selector string `json:"selector"`
	Center   Point  `json:"center"`
}

func (d *document) locate(ctx context.Context, id int) (Located, error) {
	el, err := d.find(ctx, object{"id": id})
	if err == nil {
		el.Box, err = d.inPage(ctx, el.Box)
	}
	if err != nil {
		return Located{}, err
	}
	return Located{el.info(), el.CSS, Point{el.Box.X + el.Box.Width/2, el.Box.Y + el.Box.Height/2}.rounded()}, nil
}
