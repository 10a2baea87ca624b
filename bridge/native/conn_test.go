package native

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

type loop struct{ bytes.Buffer }

func (*loop) Close() error { return nil }

func TestLargeMessageComesInChunksThatChromeTakes(t *testing.T) {
	for _, filler := range []string{"x", "я", "世", "😀", "<", `\"`} {
		conn := NewConn(&loop{})
		message := `"x` + strings.Repeat(filler, 1<<20) + `"`
		if err := conn.WriteToExtension([]byte(message)); err != nil {
			t.Fatal(err)
		}
		var whole string
		for piece := (chunk{}); !piece.Last; whole += piece.Chunk {
			frame, err := conn.Read()
			if err != nil || len(frame) > 1<<20 || json.Unmarshal(frame, &piece) != nil {
				t.Fatalf("%q: a frame of %d bytes, %v", filler, len(frame), err)
			}
		}
		if whole != message {
			t.Errorf("%q did not come through whole", filler)
		}
	}
}
