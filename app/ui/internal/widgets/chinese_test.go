package widgets

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font"
)

func TestOneFaceIsTakenFromACollection(t *testing.T) {
	face := theme.DefaultTextFont().Content()
	collection := slices.Concat(face, face[:1024]) // the second face's list of tables is at the end
	copy(collection, binary.BigEndian.AppendUint32([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x02\x00\x00\x00\x14"), uint32(len(face))))
	path := filepath.Join(t.TempDir(), "two.ttc")
	if err := os.WriteFile(path, collection, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, f := range []systemFont{{File: path, Index: 1}, {File: path + ".gone"}} {
		if _, err := font.ParseTTF(bytes.NewReader(f.Content())); err != nil {
			t.Errorf("%s: %v", f.File, err)
		}
	}
}
