package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/emulation"
)

// Resize gives a tab's page a viewport of this size until the task ends. The user's window keeps its own.
func (c *Call) Resize(ctx context.Context, where Where, width, height int64) (TabInfo, error) {
	return c.arrange(ctx, where, fmt.Sprintf("Resize to %d × %d", width, height), func(ctx context.Context, p *profile, tab chromeTab) error {
		t, err := c.attach(ctx, p, tab.ID)
		if err != nil {
			return err
		}
		c.settle(t)
		t.wake(ctx)
		c.changeSeat(func(s *seat) { s.view = view{} })
		if _, err := send(ctx, t, t.session, answerLimit, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height}); err != nil {
			return err
		}
		top, err := t.top(ctx)
		if err != nil {
			return err
		}
		return top.do(ctx, "nextPaint", nil)
	})
}
