package driver

import (
	"errors"
	"testing"

	"github.com/chromedp/cdproto"
)

func TestARefusalByPolicyIsToldFromAPageThatIsOffLimits(t *testing.T) {
	for words, want := range map[string]error{
		"Host access is restricted by policy.":                              errPolicy,
		"Screenshot capture is restricted by policy.":                       errPolicy,
		"Screenshot capture is restricted on this target.":                  errPolicy,
		"This page cannot be scripted due to an ExtensionsSettings policy.": errPolicy,
		"The extensions gallery cannot be scripted.":                        errOffLimits,
		"Cannot attach to this target.":                                     errOffLimits,
	} {
		if got := explain(&cdproto.Error{Message: words}); !errors.Is(got, want) {
			t.Errorf("%s: got %v", words, got)
		}
	}
}
