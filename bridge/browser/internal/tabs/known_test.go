package tabs

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/consent"
)

func TestKnownTabsGiveOnlyWhatIsGrantedAndLogged(t *testing.T) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.OpenTab("https://users-own.test/")
		w.Answer(consent.ForTask, consent.Once)
		var shown []string
		browsertest.Outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			for _, url := range []string{"https://granted.test/a", "https://once.test/b"} {
				if _, err := navigate.Open(ctx, call, navigate.Opening{URL: url}, navigate.Settings{}, nil); err != nil {
					return err
				}
			}
			known, whole := Known(ctx, call)
			browsertest.Equal(t, "whole", whole, false)
			for _, tab := range known {
				shown = append(shown, fmt.Sprint(tab.TabID, " ", tab.URL))
			}
			return nil
		}), "")
		browsertest.Equal(t, "tabs", strings.Join(shown, ", "), "2 https://granted.test/a, 3 ")
		browsertest.Equal(t, "prompts", len(w.Prompts()), 2)
		browsertest.Equal(t, "logged scopes", w.Log()[2].Scopes, []consent.Need{approval.ReadOf("https://granted.test")})
	})
}
