package driver

import (
	"context"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/consent"
)

// A Purpose says what an element is wanted for. It decides which of several matches is taken.
type Purpose = string

// The purposes that the page scripts know.
const (
	ToLook   = ""
	ToPress  = "press"
	ToFill   = "fill"
	ToUpload = "upload"
)

// An Element is what the page scripts saw of an element when an action was planned.
type Element struct {
	// Doc is nil for an element that an earlier step of a batch has yet to bring about.
	Doc *Document `json:"-"`
	// Placeholder names such an element, if not even a selector is known for it.
	Placeholder consent.Message `json:"-"`
	// Point is set if the call named the element by a point.
	Point *geometry.Point `json:"-"`
	// Seen is when the page scripts described it.
	Seen time.Time `json:"-"`

	ID              int
	Tag, Type, Role string
	Name, Text      string
	// Hints holds attributes, such as name and autocomplete, that tell what a field is for.
	Hints     string
	Frame     bool
	TakesText bool
	// TakesAnyLine is set for a field that has no rule about its value, but that it may have to be one line.
	TakesAnyLine bool
	Widget       Widget
	Secret       bool
	Checked      bool
	InForm       bool
	// PageHasNoSecrets is set for an element in a form, if its document had no secret field.
	PageHasNoSecrets bool
	// Submitter is the name of the button that Enter would press.
	Submitter string
	// Destination is the address that a press would open, and NewTab is set if that is in a new tab.
	Destination string
	NewTab      bool
	CSS, TestID string
	Box         geometry.Box
	// Fingerprint changes if the element is no longer what the user was shown.
	Fingerprint string
	// URL is the address of its document.
	URL string
	// Count is how many visible elements the selector matched.
	Count int
	// HoldsFocus is set if the focus is on it, or somewhere in it.
	HoldsFocus bool
	// Clear is set if a click would have reached it.
	Clear        bool
	Surroundings Surroundings
	// Pressable is set, for an upload, if the element is a button of some kind that may open a file chooser.
	Pressable bool

	// Looseness is 0 if the element has exactly the name of a [Spelling], and higher the worse it fits.
	Looseness int
	// Candidates are the first few of the elements that fit a [Spelling] equally well. The first is this one.
	Candidates []Candidate
}

// A Spelling names an element as an outline does. One of its parts may be empty.
type Spelling struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

// A Candidate is one of the elements that fit a [Spelling].
type Candidate struct {
	Doc *Document `json:"-"`
	ID  int
	// Label is its role and quoted name. Around is the start of the text that stands around it.
	Label, Around string
}

// Surroundings are what a person would see around a control.
type Surroundings struct {
	// IsLink is set for a link that leads to an address, and OpensSomething for a button that opens a menu or a dialog.
	IsLink, OpensSomething bool
	InDialog               bool
	// HasFields is set if there is something to fill in, which a mere question lacks.
	HasFields bool
	// Text is that of the control's dialog, or of the part of the page that it belongs to.
	Text string
	// Chosen holds the options that are chosen beside the control.
	Chosen []string
	// Form is the form that the control submits, or nil.
	Form *FormInfo
	// ServiceWorker is set if one answers the page's requests.
	ServiceWorker bool
}

// FormInfo says how a form would be sent. Its fields are only those that the page itself has filled.
type FormInfo struct {
	Method string
	NewTab bool
	Fields []Field
}

// A Field is a named value in a form or a request.
type Field struct{ Name, Value string }

// IsSecret reports whether the element is a password, card or one-time-code field.
func (el *Element) IsSecret() bool {
	return el.Secret || el.TakesText && el.Tag != "input" && consent.LooksSecret(el.Name+" "+el.Hints)
}

// AsApproved returns the element as the user was shown it. The page scripts compare with that before they act.
func (el *Element) AsApproved(pass Pass) Args {
	approved := Args{"id": el.ID, "fingerprint": el.Fingerprint, "point": el.Point}
	if pass.Asked() {
		approved["url"] = el.URL
	}
	return approved
}

// ElementInfo tells an agent which element was acted on.
type ElementInfo struct {
	Ref     string       `json:"ref"`
	TagName string       `json:"tagName"`
	Role    string       `json:"role"`
	Text    string       `json:"text"`
	Rect    geometry.Box `json:"rect"`
	// Matches is set if the selector fitted several elements, of which this is the first.
	Matches int `json:"matches,omitempty"`
}

// Info describes the element for a result.
func (el *Element) Info() ElementInfo {
	if el.Doc == nil {
		return ElementInfo{}
	}
	info := ElementInfo{
		Ref:     el.Doc.Ref(el.ID),
		TagName: strings.ToUpper(el.Tag),
		Role:    el.Role,
		Text:    el.Name,
		Rect:    el.Box.Rounded(),
	}
	if el.Count > 1 {
		info.Matches = el.Count
	}
	return info
}

// A Located is an element with the ways to find it again. Its rectangle is in the tab's viewport.
type Located struct {
	ElementInfo
	Selector string         `json:"selector"`
	Center   geometry.Point `json:"center"`
}

// Locate says where an element of the document is now.
func (d *Document) Locate(pass Pass, id int) (Located, error) { return locate(pass, d, id) }

func locate(ctx context.Context, d *Document, id int) (Located, error) {
	el, err := d.Find(ctx, Args{"id": id})
	if err != nil {
		return Located{}, err
	}
	el.Box, err = boxInTab(ctx, d, el.Box)
	if err != nil {
		return Located{}, err
	}
	return Located{ElementInfo: el.Info(), Selector: el.CSS, Center: el.Box.Center().Rounded()}, nil
}
