package widgets

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"os"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// chineseFonts finds the regular and the bold font for Chinese, by whether they are bold. Left to
// itself, Fyne takes the first face in Noto's collection, which has the Japanese shapes, and never a bold one.
var chineseFonts = sync.OnceValue(func() map[bool]fyne.Resource {
	found := map[bool]fyne.Resource{}
	installed, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), "") // with none, Fyne's choice stands
	for _, f := range installed {
		if bold := f.Aspect.Weight == font.WeightBold; f.Family == "notosanscjksc" && (bold || f.Aspect.Weight == font.WeightNormal) {
			found[bold] = systemFont(f.Location)
		}
	}
	return found
})

// A systemFont is read when Fyne parses it, so that its 20 MB are not held twice.
type systemFont fontscan.Location

func (f systemFont) Name() string { return f.File }

// Content returns one face, since Fyne reads no collections. The tables of a
// collection are addressed from its start, so it is enough to move the face's list of them there.
func (f systemFont) Content() []byte {
	data, err := os.ReadFile(f.File)
	if err != nil {
		return theme.DefaultTextFont().Content()
	}
	if bytes.HasPrefix(data, []byte("ttcf")) {
		list := data[binary.BigEndian.Uint32(data[12+4*int(f.Index):]):]
		copy(data, list[:12+16*int(binary.BigEndian.Uint16(list[4:]))])
	}
	return data
}
