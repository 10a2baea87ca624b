package ask

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

const secretWidth = 480

// A secretAnswer has no value if the user cancelled.
type secretAnswer struct {
	value    string
	remember bool
}

// Secret has the user type the secret of a flow, in a window of its own.
func (pr Prompter) Secret(ctx context.Context, request library.SecretRequest) (value string, remember bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(pr.Alive, cancel)()

	answers := make(chan secretAnswer, 1)
	var window fyne.Window // only the UI thread touches it
	defer pr.do(pr.Alive, func() {
		if window != nil {
			desktop.Close(window)
		}
	})
	pr.do(ctx, func() {
		window = newSecretWindow(pr.App, request, func(a secretAnswer) {
			select {
			case answers <- a:
			default:
			}
		})
		pr.Show(window)
	})
	select {
	case a := <-answers:
		if a.value != "" {
			return a.value, a.remember, nil
		}
	case <-ctx.Done():
	}
	return "", false, errors.New("the secret was not given")
}

func newSecretWindow(app fyne.App, request library.SecretRequest, answer func(secretAnswer)) fyne.Window {
	window, cancel := app.NewWindow(lang.L("Tabwarden needs a secret")), func() { answer(secretAnswer{}) }
	field, keep := look.NewEntry("", "", cancel), widget.NewCheck(lang.L("Keep it in the keyring, and do not ask again"), nil)
	give := &widget.Button{Text: lang.L("Continue"), Importance: widget.HighImportance, OnTapped: func() { answer(secretAnswer{field.Text, keep.Checked}) }}
	give.Disable()
	field.Password, field.OnSubmitted = true, func(string) { give.Tapped(nil) }
	field.OnChanged = func(text string) {
		if give.Disable(); text != "" {
			give.Enable()
		}
	}
	keep.OnChanged = func(bool) { window.Canvas().Focus(field) } // a tick box would swallow Esc and Enter

	sites := look.Column(2)
	for _, site := range request.Sites {
		if site != "" {
			sites.Add(look.Site(site, 14))
		}
	}
	if len(sites.Objects) < max(1, len(request.Sites)) {
		sites.Add(look.Body(lang.L("A site that the flow finds as it runs")).In(look.Caution))
	}
	const innerWidth = secretWidth - 2*margin
	content := look.Pad(margin, margin, look.Column(12,
		look.Row(10, look.Sized(30, 30, look.Logo("logo")), look.Grow(look.Column(0,
			look.Strong(lang.L("The flow {{.Flow}} needs a secret", map[string]any{"Flow": consent.Quote(request.Flow, 100)}), 16).Lines(3),
			look.Note(lang.L("Started by {{.Client}}, who is not given what you type", map[string]any{"Client": say.Client(request.Client)})).Lines(3)))),
		look.Headed(lang.L("It goes to"), look.Sized(0, min(look.HeightFor(sites, innerWidth), 140), look.NewScroll(sites))),
		look.Column(4, look.Strong(request.Label, 12).Lines(2), field, keep),
		look.Row(8, look.Grow(look.Note(lang.L("Esc cancels the run."))), widget.NewButton(lang.L("Cancel"), cancel), give)))
	window.SetPadded(false)
	window.SetContent(content)
	window.SetFixedSize(true)
	window.Resize(fyne.NewSize(secretWidth, look.HeightFor(content, secretWidth)))
	window.CenterOnScreen()
	window.SetCloseIntercept(cancel)
	window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape {
			cancel()
		}
	})
	window.Canvas().Focus(field)
	return window
}
