package consentdialog

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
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
func (pr *Prompter) Secret(ctx context.Context, request library.SecretRequest) (value string, remember bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(pr.alive, cancel)()

	answers := make(chan secretAnswer, 1)
	var window fyne.Window // only the UI thread touches it
	defer pr.do(pr.alive, func() {
		if window != nil {
			pr.close(window)
		}
	})
	pr.do(ctx, func() {
		window = newSecretWindow(pr.app, request, func(a secretAnswer) {
			select {
			case answers <- a:
			default:
			}
		})
		pr.openDialog(ctx, window)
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
	field, keep := widgets.NewEntry("", "", cancel), widget.NewCheck(lang.L("Keep it in the keyring, and do not ask again"), nil)
	give := &widget.Button{Text: lang.L("Continue"), Importance: widget.HighImportance, OnTapped: func() { answer(secretAnswer{field.Text, keep.Checked}) }}
	give.Disable()
	field.Password, field.OnSubmitted = true, func(string) { give.Tapped(nil) }
	field.OnChanged = func(text string) {
		if give.Disable(); text != "" {
			give.Enable()
		}
	}
	keep.OnChanged = func(bool) { window.Canvas().Focus(field) } // a tick box would swallow Esc and Enter

	sites := widgets.Column(2)
	for _, site := range request.Sites {
		if site != "" {
			sites.Add(widgets.Site(site, 14))
		}
	}
	if len(sites.Objects) < max(1, len(request.Sites)) {
		sites.Add(widgets.Body(lang.L("A site that the flow finds as it runs")).In(widgets.Caution))
	}
	client := i18n.Text(request.ClientWording.Or(request.Client))
	const innerWidth = secretWidth - 2*margin
	content := widgets.Pad(margin, margin, widgets.Column(12,
		widgets.Row(10, widgets.Sized(30, 30, widgets.Logo("logo")), widgets.Grow(widgets.Column(0,
			widgets.Strong(lang.L("The flow {{.Flow}} needs a secret", map[string]any{"Flow": consent.Quote(request.Flow, 100)}), 16).Lines(3),
			widgets.Note(lang.L("Started by {{.Client}}, who is not given what you type", map[string]any{"Client": client})).Lines(3)))),
		widgets.Headed(lang.L("It goes to"), widgets.Sized(0, min(widgets.HeightFor(sites, innerWidth), 140), widgets.NewScroll(sites))),
		widgets.Column(4, widgets.Strong(request.Label, 12).Lines(2), field, keep),
		widgets.Row(8, widgets.Grow(widgets.Note(lang.L("Esc cancels the run."))), widget.NewButton(lang.L("Cancel"), cancel), give)))
	window.SetPadded(false)
	window.SetContent(content)
	window.SetFixedSize(true)
	window.Resize(fyne.NewSize(secretWidth, widgets.HeightFor(content, secretWidth)))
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
