package flowrun

import (
	"context"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

func TestRowsGoOnForHoursInOneTabAtATime(t *testing.T) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Serve(shop+"/", browsertest.Page{})
		w.Chrome.OpenTab(shop + "/")
		w.Answer(consent.Once, consent.Deny)
		plan := Plan{Action: "Run the rows", Hash: "row", Needs: []consent.Need{approval.ReadOf(shop)}}
		var permit *consent.Permit
		outcome(t, w.CallAs(consent.CommandLine(), func(ctx context.Context, call *approval.Call) (err error) {
			permit, err = AskSeries(ctx, call, plan, consent.Series{Hashes: []string{"row"}}, false)
			return err
		}), "")

		tabsUsed := map[int64]bool{}
		row := func(run *Run, start Start) error {
			open := func(tabID int64) (int64, error) {
				opening := navigate.Opening{URL: shop + "/", Where: task.Where{TabID: tabID}, NewTab: true}
				effect, err := navigate.Open(run.Pass, run.Call, opening, navigate.Settings{}, nil)
				return effect.TabID, err
			}
			first, err := open(start.TabID)
			outcome(t, err, "")
			tabsUsed[first] = true
			_, err = open(0)
			outcome(t, err, "")
			tabs, _ := run.Call.Session.Selection().Browser.Tabs(run.Pass)
			equal(t, "the user's tab and the row's two", len(tabs), 3)
			return driver.Pause(run.Pass, 8*time.Minute)
		}
		for range 24 {
			outcome(t, w.CallAs(permit.Client(), func(ctx context.Context, call *approval.Call) error {
				_, err := Follow(ctx, call, Following{Draw: func(Start) (Plan, error) { return plan, nil }}, row)
				return err
			}), "")
		}
		equal(t, "prompts", w.Asked(), "Run the rows")
		equal(t, "tabs, one for every four rows", len(tabsUsed), 6)
	})
}
