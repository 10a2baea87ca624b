package consentdialog

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

const (
	// frameInset is the room between a frame's edge and its picture.
	frameInset    = 4
	enlargedWidth = 1200
)

// A pictureView shows the page around the target. A click on it opens the whole picture in a window of its own.
type pictureView struct {
	widget.BaseWidget
	app     fyne.App
	frame   widgets.Frame
	enlarge *button
	// whole and show are nil until there is a picture.
	whole    image.Image
	show     func(fyne.Window)
	enlarged fyne.Window // nil while it is not open
}

func newPictureView(app fyne.App) *pictureView {
	v := &pictureView{app: app, frame: widgets.NewFrame(lang.L("Taking a picture of the page…"))}
	v.enlarge = newEnabledButton("", flat, theme.ZoomInIcon(), v.openEnlarged)
	v.ExtendBaseWidget(v)
	return v
}

func (v *pictureView) CreateRenderer() fyne.WidgetRenderer {
	// The button stands beside the picture, where it cannot cover the target.
	return widget.NewSimpleRenderer(widgets.TopRow(2, widgets.Grow(v.frame.Container), widgets.Column(0, v.enlarge)))
}

func (v *pictureView) Tapped(*fyne.PointEvent) { v.openEnlarged() }

// room returns the size at which the picture is shown, once the dialog is laid out.
func (v *pictureView) room() fyne.Size {
	return v.frame.Size().SubtractWidthHeight(2*frameInset, 2*frameInset)
}

// fill shows the cropped picture, or says that there is none. Show is for the window of the whole one.
func (v *pictureView) fill(whole, cropped image.Image, show func(fyne.Window)) {
	v.whole = whole
	v.show = show
	v.frame.Fill(cropped, lang.L("There is no picture of this page."))
}

func (v *pictureView) openEnlarged() {
	if v.whole == nil {
		return
	}
	if v.enlarged == nil {
		v.enlarged = v.newEnlarged()
		v.show(v.enlarged)
	}
	desktop.Focus(v.enlarged)
}

func (v *pictureView) newEnlarged() fyne.Window {
	size := fyne.NewSize(float32(v.whole.Bounds().Dx()), float32(v.whole.Bounds().Dy()))
	shrink := min(1, enlargedWidth/size.Width, maxHeight/size.Height)
	window := v.app.NewWindow(lang.L("Picture of the page. Esc closes it."))
	window.SetPadded(false)
	window.SetContent(&canvas.Image{Image: v.whole, FillMode: canvas.ImageFillContain})
	window.Resize(fyne.NewSize(size.Width*shrink, size.Height*shrink))
	window.CenterOnScreen()
	window.SetCloseIntercept(v.closeEnlarged)
	window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape {
			v.closeEnlarged()
		}
	})
	return window
}

// closeEnlarged does nothing for a nil view.
func (v *pictureView) closeEnlarged() {
	if v != nil && v.enlarged != nil {
		desktop.Close(v.enlarged)
		v.enlarged = nil
	}
}
