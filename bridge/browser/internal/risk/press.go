// Package risk judges what an action would do: by what a person sees around a control before it is pressed,
// and by the requests that the press then makes. It is all heuristics, and it asks nothing of a browser.
package risk

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// A Judgement is what pressing a control is expected to do.
type Judgement struct {
	// Effect is set if the evidence is clear enough to ask before the press.
	Effect consent.Effect
	// Amount is the price of a payment as the page writes it, if it shows one.
	Amount string
	// Confirms is set if the control answers a question that the page asks, such as "Are you sure?".
	Confirms bool
	// InDialog is set if the control is in a dialog, and OnlyAffirms if its own name says no more than "Yes".
	InDialog, OnlyAffirms bool
	// Suspected is the effect that the control's name suggests, if a press may just as well only open something.
	// It is asked about once the page really sends a change.
	Suspected consent.Effect
	// Weak is the effect of a word such as "Submit". It is asked about only if the page could send unseen.
	Weak consent.Effect
}

// inputRoles are those of controls that hold a choice. Pressing one seldom commits anything by itself.
var inputRoles = []string{
	"checkbox", "radio", "switch", "option", "tab", "treeitem", "combobox", "menuitemcheckbox", "menuitemradio",
}

// opensEditor matches the names that, with nothing written yet, mostly open a field to write in.
var opensEditor = regexp.MustCompile(`(?i)^(reply|reply all|share|invite)$`)

// maxPricedLabel is the longest name that counts as a button with a price. A longer one is the card of a product.
const maxPricedLabel = 60

// OfPress judges a click on an element, or a key that presses it.
func OfPress(el *driver.Element) Judgement {
	if el.Doc != nil && el.TakesText || el.Tag == "select" || el.Role == "page" {
		return Judgement{}
	}
	return judgeControl(el, labelOf(el))
}

// OfSubmit judges Enter in a field of a form, which presses the form's first submit button.
func OfSubmit(field *driver.Element) Judgement {
	button := &driver.Element{
		Role:         "button",
		Name:         field.Submitter,
		InForm:       true,
		Destination:  field.Destination,
		Surroundings: field.Surroundings,
	}
	return judgeControl(button, labelOf(button))
}

// labelOf weighs both an element's name and what it shows, since a page can give "Pay" a harmless name.
func labelOf(el *driver.Element) consent.LabelMeaning {
	name := consent.JudgeLabel(el.Name)
	if name.Effect != "" || el.Text == "" || el.Text == el.Name {
		return name
	}
	if shown := consent.JudgeLabel(el.Text); shown.Effect != "" {
		return shown
	}
	return name
}

func judgeControl(el *driver.Element, label consent.LabelMeaning) Judgement {
	around := el.Surroundings
	switch {
	case around.IsLink:
		return judgeLink(el, label)
	case label.Harmless:
		return Judgement{}
	case around.OpensSomething || slices.Contains(inputRoles, el.Role):
		return Judgement{Suspected: label.Effect}
	case opensEditor.MatchString(el.Name) && !el.InForm && !around.InDialog && !around.HasFields:
		return Judgement{Suspected: label.Effect, Weak: label.Effect}
	case isCookieBanner(label, around):
		return Judgement{}
	}
	judgement := Judgement{
		Effect:      label.Effect,
		Weak:        label.WeakEffect,
		InDialog:    around.InDialog,
		OnlyAffirms: label.Affirms && label.Effect == "",
	}
	// What stands around a control tells about it only if it is the one that goes ahead.
	if label.Affirms || label.Effect != "" || el.InForm {
		judgement.addContext(el, label)
	}
	price := priceIn(el.Name + " " + el.Text)
	if judgement.Effect == "" && isPricedButton(el, price) {
		judgement.Effect = consent.EffectPay
	}
	if judgement.Effect == consent.EffectPay {
		judgement.Amount = cmp.Or(price, totalIn(around.Text))
	}
	return judgement
}

// judgeLink lets a link that only leads somewhere pass. One whose address is itself a command does not.
func judgeLink(link *driver.Element, label consent.LabelMeaning) Judgement {
	if effect := OfAddress(link.Destination, label.Effect); effect != "" {
		return Judgement{Effect: effect}
	}
	if label.Affirms && link.Surroundings.InDialog {
		effect, asks := consent.JudgeQuestion(link.Surroundings.Text)
		return Judgement{Effect: effect, Confirms: asks, InDialog: true}
	}
	return Judgement{Suspected: label.Effect}
}

func isCookieBanner(label consent.LabelMeaning, around driver.Surroundings) bool {
	return label.Effect == "" && around.Form == nil && consent.MentionsCookies(around.Text)
}

// isPricedButton is true for "Book flight for $846", but not for a bare amount to choose, or a row that opens a product.
func isPricedButton(el *driver.Element, price string) bool {
	saysMore := strings.ContainsFunc(strings.ReplaceAll(el.Name, price, ""), unicode.IsLetter)
	return price != "" && saysMore && el.Role == "button" && utf8.RuneCountInString(el.Name) <= maxPricedLabel
}

// addContext weighs the question that a control answers, the option that was chosen beside it, its form and its total.
func (j *Judgement) addContext(el *driver.Element, label consent.LabelMeaning) {
	around := el.Surroundings
	// A form with fields to fill has help texts, whose warnings are about one field and not about saving.
	if around.InDialog || !around.HasFields {
		asked, asks := consent.JudgeQuestion(around.Text)
		j.Confirms = asks
		j.Effect = cmp.Or(j.Effect, asked)
	}
	for _, option := range around.Chosen {
		j.Effect = cmp.Or(j.Effect, consent.JudgeLabel(option).Effect)
	}
	if form := around.Form; form != nil && j.Effect == "" {
		j.Effect = ofForm(el.Destination, *form)
	}
	if j.Effect == "" && commitsTotal(el, label) && totalIn(around.Text) != "" {
		j.Effect = consent.EffectPay
	}
	if j.Effect == "" && j.Confirms && label.Affirms {
		j.Effect = consent.EffectChange
	}
}

// commitsTotal is false for the buttons that stand beside a total without paying it, such as "Apply" for a coupon.
func commitsTotal(el *driver.Element, label consent.LabelMeaning) bool {
	return label.WeakEffect != "" || label.Affirms && !mayBeAStep.MatchString(el.Name)
}

var mayBeAStep = regexp.MustCompile(`(?i)^(apply|continu|go\b|anwenden|aplicar|appliquer|примени|продолж|应用|继续|適用)`)

// ofForm judges what a form would send by its markup. Only a command in it counts, since the request is judged later.
func ofForm(action string, form driver.FormInfo) consent.Effect {
	write := Write{Method: form.Method, URL: action, Fields: form.Fields}
	// The request of a form that opens another tab cannot be held, and a GET counts only with a token.
	if form.NewTab || form.Method == http.MethodGet {
		return OfWrite(write).Effect
	}
	// A payment is better told by the whole request, which has its sum.
	if effect := commandEffect(write); effect != consent.EffectPay {
		return effect
	}
	return ""
}

// OfQuestion judges accepting a question that a page asks through the browser's own dialog.
func OfQuestion(question string) Judgement {
	effect, _ := consent.JudgeQuestion(question)
	effect = cmp.Or(effect, consent.JudgeLabel(question).Effect, consent.EffectChange)
	judgement := Judgement{Effect: effect, Confirms: true, InDialog: true, OnlyAffirms: true}
	if effect == consent.EffectPay {
		judgement.Amount = priceIn(question)
	}
	return judgement
}

// OfDrag judges a drag. One that ends where it began is a click, and one that ends on "Trash" deletes.
// It presses nothing else.
func OfDrag(source, goal *driver.Element) Judgement {
	if source.Fingerprint == goal.Fingerprint && source.Name == goal.Name {
		return OfPress(source)
	}
	if labelOf(goal).Effect == consent.EffectDelete {
		return Judgement{Effect: consent.EffectDelete}
	}
	return Judgement{}
}
