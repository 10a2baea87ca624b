package setup_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/extension"
)

func TestTheExtensionLoadsWithNoWarning(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Browser.OpenByHand(t, "chrome://extensions/")
	check.Equal(t, "warnings", w.Browser.Evaluate(t, "chrome://extensions", `chrome.developerPrivate
		.updateProfileConfiguration({ inDeveloperMode: true })
		.then(() => chrome.developerPrivate.getExtensionInfo("`+extension.ID+`"))
		.then((info) => [info.installWarnings, info.manifestErrors, info.runtimeWarnings].flat())`), "[]")
}
