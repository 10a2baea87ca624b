package native

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"
)

// Whatever frames are read from a stream, writing them again gives the start of that stream.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"\x02\x00\x00\x00{}", "\xff\xff\xff\xffx", "\x09\x00\x00\x00cut", "\x00\x00\x00\x00\x01\x00\x00\x001\x01\x00", "\x01\x00\x00\x04"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		var copied loop
		in, out := NewConn(&loop{*bytes.NewBuffer(stream)}), NewConn(&copied)
		frame, err := in.Read()
		for ; err == nil; frame, err = in.Read() {
			_ = out.Write(frame)
		}
		if !bytes.HasPrefix(stream, copied.Bytes()) || len(frame) > maxFrame {
			t.Errorf("read %q from %q, then %d bytes", copied.Bytes(), stream, len(frame))
		}
	})
}

// Any text may lie across the end of a chunk.
func FuzzChunks(f *testing.F) {
	for before, seed := range []string{"я", "世", "😀😀", `\"<`, "\u2028\x00"} {
		f.Add(seed, uint8(before))
	}
	filler := strings.Repeat("x", chunkAbove)
	f.Fuzz(func(t *testing.T, text string, before uint8) {
		if !utf8.ValidString(text) {
			t.Skip("messages are JSON")
		}
		conn, message := NewConn(&loop{}), filler[:chunkSize-int(before)]+text+filler
		if err := conn.WriteToExtension([]byte(message)); err != nil {
			t.Fatal(err)
		}
		var whole strings.Builder
		for piece := (chunk{}); !piece.Last; whole.WriteString(piece.Chunk) {
			if err := conn.ReadJSON(&piece); err != nil {
				t.Fatal(err)
			}
		}
		if whole.String() != message {
			t.Errorf("%q did not come through whole", text)
		}
	})
}
