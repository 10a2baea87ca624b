package consentdialog

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const site = "https://mail.example.com"

func click() consent.Prompt {
	return consent.Prompt{
		Client: "Claude Code", Paired: true, Verb: "click in your browser", Site: site, Browser: "Chrome, profile “Work”",
		Action: "Click button “Send”", Waiting: 3, Deadline: time.Now().Add(consent.PromptLife),
		Scopes: []consent.ScopeLine{
			{Need: consent.Need{Scope: consent.PageAct, Origin: site}},
			{Need: consent.Need{Scope: consent.PageRead, Origin: site}, Held: "allowed for this task", Implied: true},
		},
		Choices: []consent.Answer{consent.Deny, consent.Once, consent.ForTask, consent.Always, consent.PassThrough, consent.BlockSite, consent.Mute},
		Scene:   func(context.Context) consent.Scene { return consent.Scene{} },
	}
}

func overlong(hostLength int) consent.Prompt {
	p := click()
	p.Paired, p.Client = false, "Unverified: calls itself "+strings.Repeat("W", 40)
	p.Site = "https://" + strings.Repeat("wwwwwwwww.", hostLength/10) + "evil.example"
	p.Browser, p.Action = strings.Repeat("W", 80), strings.Repeat("Wide words ", 90)
	p.Detail = strings.Repeat("steal(document.cookie);", 220)
	for i := range 20 {
		p.Scopes = append(p.Scopes, consent.ScopeLine{Need: consent.Need{Scope: consent.PageRead, Origin: fmt.Sprintf("https://s%d.example.org", i)}})
		p.Warnings = append(p.Warnings, fmt.Sprintf("Earlier in this task it read s%d.example.org", i))
	}
	return p
}

// An asking is one call of Ask.
type asking struct {
	*keyboard
	app      *uitest.App
	result   chan consent.Answer
	withdraw context.CancelFunc
}

func open(t *testing.T, p consent.Prompt) asking {
	t.Helper()
	a := asking{app: uitest.New(t), result: make(chan consent.Answer, 1)}
	ctx, withdraw := context.WithCancel(t.Context())
	a.withdraw = withdraw
	prompter := New(a.app, func(w fyne.Window) {
		if keys, isDialog := w.Content().(*keyboard); isDialog {
			a.keyboard = keys
		}
	}, t.Context())
	result := a.result
	go func() {
		answer, _ := prompter.Ask(ctx, p)
		result <- answer
	}()
	a.app.Until("the dialog", func() bool { return a.keyboard != nil })
	return a
}

func (a asking) awaitArming() { a.app.Until("arming", func() bool { return a.armed }) }

func (a asking) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		a.KeyDown(&fyne.KeyEvent{Name: key})
		a.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func (a asking) chord() {
	a.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyY, Modifier: fyne.KeyModifierControl | fyne.KeyModifierShift})
}

func (a asking) expect(t *testing.T, want consent.Answer) {
	t.Helper()
	a.app.Until("the window to close", func() bool { return !slices.Contains(a.app.Driver().AllWindows(), a.window) })
	if got := <-a.result; got != want {
		t.Errorf("the answer is %q, want %q", got, want)
	}
}

func TestEachButtonGivesItsAnswer(t *testing.T) {
	for _, answer := range click().Choices {
		a := open(t, click())
		a.awaitArming()
		if uitest.Control(a.content, answer.Words()) == nil {
			uitest.Click(uitest.Control(a.content, "More"))
		}
		uitest.Click(uitest.Control(a.content, answer.Words()))
		a.expect(t, answer)
	}
}

func TestOnlyWhatIsOfferedIsShown(t *testing.T) {
	a := open(t, consent.Prompt{Client: "The command line", Paired: true, Action: "Pair", Choices: []consent.Answer{consent.Deny, consent.Once}})
	var labels []string
	for _, b := range uitest.All[*button](a.content) {
		labels = append(labels, b.label.String())
	}
	if !slices.Equal(labels, []string{"Deny", "Allow once"}) || len(a.buttons) != 2 {
		t.Errorf("the buttons are %q", labels)
	}
}

func TestNothingIsAllowedBeforeArming(t *testing.T) {
	a := open(t, click())
	allow := uitest.Control(a.content, "Allow once").(*button)
	uitest.Click(allow)
	a.chord()
	a.press(fyne.KeyReturn)
	allow.MouseDown(nil)
	a.awaitArming()
	allow.Tapped(nil) // the release of an early press
	a.press(fyne.KeyEscape)
	a.expect(t, consent.Deny)
}

func TestAWarningArmsLater(t *testing.T) {
	p := click()
	p.Warnings = []string{"This looks like sending"}
	asked := time.Now()
	open(t, p).awaitArming()
	if took := time.Since(asked); took < p.ArmsAfter() {
		t.Errorf("armed after %v", took)
	}
}

func TestTypingAllowsNothing(t *testing.T) {
	a := open(t, click())
	a.awaitArming()
	keys := []fyne.KeyName{fyne.KeyY, fyne.KeyA, fyne.KeySpace, fyne.KeyTab, fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, fyne.KeyReturn}
	for _, first := range keys {
		for _, second := range keys {
			a.press(first, second, fyne.KeyReturn, fyne.KeySpace)
		}
	}
	a.chord()
	a.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) // how a held key repeats
	a.press(fyne.KeyA, fyne.KeyReturn)
	a.press(fyne.KeyEscape)
	a.expect(t, consent.Deny)
}

func TestKeyboardAlone(t *testing.T) {
	for want, keys := range map[consent.Answer][]fyne.KeyName{
		consent.Once:    nil,
		consent.ForTask: {fyne.KeyLeft},
		consent.Always:  {fyne.KeyRight},
		consent.Deny:    {fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft},
	} {
		a := open(t, click())
		a.awaitArming()
		a.chord()
		a.press(keys...)
		if uitest.Control(a.content, want.Words()) == nil {
			t.Errorf("%q is picked but not in sight", want)
		}
		a.press(fyne.KeyReturn)
		a.expect(t, want)
	}
}

func TestWithdrawalClosesTheWindow(t *testing.T) {
	a := open(t, click())
	a.withdraw()
	a.expect(t, consent.Deny)
}

func TestLongTextLeavesSiteAndButtonsInSight(t *testing.T) {
	for _, hostLength := range []int{200, 240, 5000} {
		a := open(t, overlong(hostLength))
		size := a.window.Canvas().Size()
		if size.Height > maxHeight || size.Width > width {
			t.Errorf("the window is %v", size)
		}
		inSight := func(o fyne.CanvasObject) bool {
			end := a.app.Driver().AbsolutePositionForObject(o).Add(o.Size())
			return !o.Size().IsZero() && end.X <= size.Width && end.Y <= size.Height
		}
		for _, b := range uitest.All[*button](a.content) {
			if !inSight(b) {
				t.Errorf("%q is out of sight", b.label)
			}
		}
		var drawn string
		for _, piece := range uitest.All[*canvas.Text](a.content.(*fyne.Container).Objects[0].(*fyne.Container).Objects[0].(*fyne.Container).Objects[0]) {
			if inSight(piece) {
				drawn += piece.Text
			}
		}
		host := widgets.SiteName(overlong(hostLength).Site)
		if hostLength > longestSite {
			host = host[len(host)-150:]
		}
		if !strings.Contains(drawn, host) {
			t.Errorf("the heading shows %q", drawn)
		}
	}
}

func TestPagingShowsAllOfTheDetail(t *testing.T) {
	p := click()
	p.Detail = strings.Repeat("let a=1;", 600) + "\n\n" + strings.Repeat("﷽", 70) + "end()"
	a := open(t, p)
	code := uitest.All[*widgets.Code](a.content)[0]
	var last string
	for range 100 {
		a.press(fyne.KeyPageDown)
		for _, row := range uitest.All[*canvas.Text](code) {
			if row.TextStyle.Monospace {
				last = row.Text
			}
			if row.MinSize().Width > code.Size().Width {
				t.Fatalf("the row %q is wider than its box", row.Text)
			}
		}
	}
	if !strings.HasSuffix(last, "end()") {
		t.Errorf("the last row is %q", last)
	}
}

func TestThePictureMovesNothing(t *testing.T) {
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 900, 2000)), nil); err != nil {
		t.Fatal(err)
	}
	p := click()
	p.Scene = func(context.Context) consent.Scene { return consent.Scene{JPEG: picture.Bytes(), Scale: 1} }
	a := open(t, p)
	places := func() map[*button]fyne.Position {
		at := map[*button]fyne.Position{}
		for _, b := range uitest.All[*button](a.content) {
			at[b] = a.app.Driver().AbsolutePositionForObject(b)
		}
		return at
	}
	before, size := places(), a.window.Canvas().Size()
	a.app.Until("the picture", func() bool { return len(uitest.All[*canvas.Image](a.picture.frame.Container)) == 1 })
	a.awaitArming()
	if !maps.Equal(before, places()) || size != a.window.Canvas().Size() {
		t.Error("the dialog moved")
	}
}

func TestRepeatSaysWhatItAllows(t *testing.T) {
	const words = "Allow deleting here up to 20 times in this task"
	p := click()
	p.Choices = append(p.Choices, consent.Repeat)
	p.Wording.Repeat = consent.Verbatim(words)
	a := open(t, p)
	a.awaitArming()
	uitest.Click(uitest.Control(a.content, "More"))
	uitest.Click(uitest.Control(a.content, words))
	a.expect(t, consent.Repeat)
}

func TestALongActionIsShownWhole(t *testing.T) {
	p := click()
	p.Action = "Open " + strings.Repeat("x", 60_000) + " and save it as report.pdf"
	p.Detail = "the request"
	if detail := withLongActionInDetail(p).Detail; detail != p.Action+"\n\n"+p.Detail {
		t.Errorf("the detail has %d bytes", len(detail))
	}
	if shown := uitest.Text(open(t, p).content); !strings.Contains(shown, "save it as report.pdf") {
		t.Errorf("the end of the action is not in %s", shown)
	}
}
