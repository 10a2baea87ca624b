package assistant

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestACodeWorksOnceAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c codes
		early, late := c.issue(), c.issue()
		time.Sleep(CodeLife - time.Second)
		if c.spend("") || !c.spend(early) || c.spend(early) {
			t.Error("a code must work exactly once")
		}
		if time.Sleep(2 * time.Second); c.spend(late) {
			t.Error("an expired code worked")
		}
	})
}
