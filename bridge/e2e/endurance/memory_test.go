//go:build soak

package endurance_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// memoryCap is what the app must stay under, in MiB, whatever it is asked.
const memoryCap = 512

func checkPeak(t *testing.T, w *harness.World) {
	t.Helper()
	peak := w.Memory("VmHWM")
	t.Logf("peak resident memory: %d MiB", peak)
	check.Equal(t, "under the cap", peak < memoryCap, true)
}

func TestMemoryWithHugeArguments(t *testing.T) {
	w := harness.BareApp(t, nil)
	body := harness.CallBody("chrome_close_tabs", `{"tabIds":[`+strings.Repeat("1,", 10<<20)+`1]}`)
	reply := w.Send(t, http.MethodPost, "/mcp", body, "Content-Type", "application/json")
	check.Contains(t, reply.Body, "too_large")
	checkPeak(t, w)
}

func TestMemoryWithAHugePage(t *testing.T) {
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`<style>p { content-visibility: auto; contain-intrinsic-size: 100px }</style><body>`)
	fill := func(count, html string) {
		w.OK("chrome_javascript", harness.Args{"code": "document.body.innerHTML = (" + html + ").repeat(" + count + ")"})
	}
	fill("5000", `"<p>" + "some words ".repeat(910)`)
	for range 3 {
		read := w.Call("chrome_get_web_content", harness.Args{})
		for strings.HasPrefix(read.Text, "tab_unresponsive") { // the browser is still laying the page out
			read = w.Call("chrome_get_web_content", harness.Args{})
		}
		read.FailedWith(t, "too_large")
	}
	checkPeak(t, w)

	// The largest pages that are read cost the most.
	fill("790", `"<p>" + "some words ".repeat(910)`)
	for range 10 {
		w.OK("chrome_get_web_content", harness.Args{})
	}
	fill("950", `"<p>" + "<b>some</b> words ".repeat(100)`)
	w.OK("chrome_get_web_content", harness.Args{"markdown": true})
	w.OK("chrome_get_web_content", harness.Args{"markdown": true, "article": true})
	checkPeak(t, w)
}

func TestMemoryWithAHugeScriptValue(t *testing.T) {
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`Empty`)
	for range 3 {
		w.OK("chrome_javascript", harness.Args{"code": `return "x".repeat(33e6)`, "maxOutputBytes": 32 << 20})
	}
	checkPeak(t, w)
}

func TestMemoryWithALongGIF(t *testing.T) {
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`<body style="margin:0"><canvas width="1920" height="1080"></canvas><script>
		const noise = new ImageData(1920, 1080);
		noise.data.forEach((_, i) => noise.data[i] = i % 4 == 3 ? 255 : Math.random() * 256);
		$("canvas").getContext("2d").putImageData(noise, 0, 0);
	</script>`)
	w.OK("chrome_computer", harness.Args{"action": "resize_page", "width": 1920, "height": 1080})
	w.OK("chrome_gif_recorder", harness.Args{"action": "auto_start", "width": 1920, "height": 1080, "maxFrames": 300})
	var last harness.Result
	for !last.Failed {
		last = w.Call("chrome_gif_recorder", harness.Args{"action": "capture"})
	}
	last.FailedWith(t, "too_large")
	saved := w.OK("chrome_gif_recorder", harness.Args{"action": "stop"})
	t.Logf("%.0f frames, %.0f bytes", saved.Num("frameCount"), saved.Num("byteLength"))
	checkPeak(t, w)
}
