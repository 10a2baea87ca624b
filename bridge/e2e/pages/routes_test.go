package pages_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var everyPage = flag.Bool("every-page", false, "run every hard page in the clean browser, on the compact route and in the shell")

// hardPages are the tests that need nothing of the extension's.
var hardPages = []func(*testing.T){
	TestCoveredButtonNamesItsCover, TestOverlayThatAppearsUnderTheMouseSwallowsNoClick, TestDisabledControls,
	TestRefNeverFallsOnAnotherElement,
	TestShadowRoots, TestFramesAcrossOrigins, TestOrdinaryClicks, TestClickKinds, TestHoverMenu, TestDrags, TestVirtualList,
	TestSinglePageRouteAndChanges, TestFetchWhoseBodyIsNeverRead, TestPopupsAndDownloadsAreReported,
	TestStrictContentSecurityPolicy,
	TestEachDownloadOfOneNameHasItsOwn, TestUnfinishedDownloadIsNotTakenForAnEarlierOne,
	TestFieldsHoldExactlyTheNewValue, TestInputsThatFollowOnlyTrustedEvents, TestRichTextEditorLosesItsOldContent,
	TestTypeaheadThatNeedsKeyEvents,
	TestValueThatThePageRefusesIsNotReportedAsDone, TestFormThatTheBrowserRefusesSaysWhy, TestKeyboard,
	TestElementThatMovesUnderThePressIsNotReportedAsClicked, TestScreenshots, TestWaitForText,
	TestInvisibleTextIsLeftOutAndCounted, TestPageDialogs, TestBeforeUnload,
	TestControlsWithoutARoleAreOutlined,
}

// exactWording are the hard pages that hold /mcp to its exact lines, which the compact route words differently.
var exactWording = []func(*testing.T){TestOutline, TestChangesAfterALoadAreTheAlerts}

func TestHardPagesOnOtherRoutes(t *testing.T) {
	t.Parallel()
	// These are about a site that the agent may not read, or a tab that outlives the task. A clean browser has neither.
	notForClean := []func(*testing.T){
		TestRedirectIsHeldHopByHop, TestForeignFrameIsNotReadClickedOrPictured, TestFillFormAsksOnce,
		TestFailedLoadIsAnError, TestBusyLoop, TestCurrentTabStaysWhenTheUserMoves,
	}
	harness.RunOnRoute(t, harness.PortRoute, slices.Concat(hardPages, exactWording, notForClean)...)
	if *everyPage {
		harness.RunOnRoute(t, harness.CleanRoute, slices.Concat(hardPages, exactWording)...)
		return
	}
	// A clean browser is started for each test. It shares the port's transport, so these cover what is its own.
	harness.RunOnRoute(t, harness.CleanRoute,
		TestOrdinaryClicks, TestFramesAcrossOrigins, TestPopupsAndDownloadsAreReported, TestEachDownloadOfOneNameHasItsOwn,
		TestUnfinishedDownloadIsNotTakenForAnEarlierOne, TestKeyboard, TestScreenshots, TestPageDialogs)
}

func TestHardPagesOnCompactRoutes(t *testing.T) {
	t.Parallel()
	// These routes differ only in how a call travels and how its result is worded.
	tests := []func(*testing.T){TestCoveredButtonNamesItsCover, TestSinglePageRouteAndChanges}
	if *everyPage {
		tests = hardPages
	}
	harness.RunOnRoute(t, harness.CompactRoute, tests...)
	harness.RunOnRoute(t, harness.ShellRoute, tests...)
}

func TestCurrentTabStaysWhenTheUserMoves(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	first := w.Browser.OpenTab(t, w.Site.Page(`<button onclick="saw('first')">First</button>`))
	w.Browser.OpenTab(t, w.Site.Page(`Second`))
	w.Browser.Chrome(t, `chrome.tabs.update(%d, { active: true })`, first)
	page := w.Outline()
	w.Browser.OpenTab(t, w.Site.Page(`Third`))
	w.Click(harness.Ref(t, page, `button "First"`))
	w.SawOnly(w.Site, "first")
}
