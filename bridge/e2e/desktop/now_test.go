package desktop_test

import (
	"fmt"
	"image"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestDesktopNowPausesResumesAndStopsAJob(t *testing.T) {
	t.Parallel()
	k := newDesk(t)
	k.toggle(true)
	k.browser.OpenTab(t, k.site.Page(`<button onclick="saw(String(++steps))">Next</button><script>let steps = 0</script>`))
	k.tray.Choose("Open Tabwarden", func() bool { return k.Find(harness.MainTitle) != "" })
	home := k.Window(harness.MainTitle)

	// A click on the icon raises the dialog that waits, and leaves access on.
	first := k.agent.Start("chrome_click_element", args{"selector": "button"})
	dialog := k.Dialog()
	dialog.AwaitArming()
	home.Xdotool("windowactivate", home.ID)
	home.AwaitFocus()
	k.tray.LeftClick()
	dialog.AwaitFocus()
	dialog.Press("ctrl+shift+y", "Left", "Return") // Allow for this task
	check.Equal(t, "the first step failed", first().Failed, false)
	dialog.AwaitGone()

	// The agent clicks on, as fast as it can.
	var enough atomic.Bool
	var failure harness.Result
	done := make(chan int, 1)
	go func() {
		steps := 1
		for !enough.Load() {
			failure = k.agent.Call("chrome_click_element", args{"selector": "button"})
			if failure.Failed {
				break
			}
			steps++
		}
		done <- steps
	}()
	k.site.Sees(t, "3")

	// These points lie in the buttons of the first card, clear of their lettering.
	pause := image.Pt(home.Size.X-172, 184)
	stop := image.Pt(home.Size.X-70, 184)
	k.Until("the grey of the button Pause", func() bool {
		red, _, _, _ := home.Picture().At(pause.X, pause.Y).RGBA()
		return red>>8 == 0xE6
	})
	home.Click(pause)
	awaitAccent(home, pause, true)
	seen := len(k.site.Events())
	k.tray.AwaitItem("Resume")
	time.Sleep(time.Second) // a job that was not held would do several steps
	if now := len(k.site.Events()); now > seen+1 {
		t.Errorf("the job went on from step %d to step %d while it was paused", seen, now)
	}

	home.Click(pause)
	k.site.Sees(t, strconv.Itoa(seen+3))
	enough.Store(true)
	steps := <-done
	check.Equal(t, "a step failed with "+failure.Text, failure.Failed, false)
	k.site.Sees(t, strconv.Itoa(steps))
	k.agent.Outline() // any step too many would have arrived by now
	check.Equal(t, fmt.Sprint("the number of steps in ", k.site.Events()), len(k.site.Events()), steps)

	home.Click(stop)
	k.Until("the task to end", func() bool { return k.Home.Status().Tasks == 0 })
	k.toggle(false) // with no dialog, a click on the icon moves the switch
}
