package observe

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestAGIFEndsAtItsSizeLimit(t *testing.T) {
	var encoded bytes.Buffer
	outcome(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 640, 360))), "")
	screenshot, err := picture.New(encoded.Bytes())
	outcome(t, err, "")
	frame, err := screenshot.Frame(640, 360, 256, "")
	outcome(t, err, "")
	equal(t, "a flat frame is kept compressed", frame.Bytes() < 10_000, true)

	ended := false
	recording := gifRecording{options: GIFOptions{MaxFrames: 300}, lease: &task.Lease{End: func() { ended = true }}}
	recording.size = maxGIFSize - frame.Bytes()
	outcome(t, recording.keep(frame), "")
	outcome(t, recording.keep(frame), fault.TooLarge)
	equal(t, "ended with the frames that fit", ended && len(recording.frames) == 1, true)
}
