// The types that a [Call] takes and returns. Each is documented in the package that defines it.

package browser

import (
	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/flowrun"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/observe"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/recorder"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/registry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/script"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/tabs"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/tabsearch"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/userdata"
)

// Browsers.
type (
	DebugPort = registry.DebugPort
	Extension = registry.Extension
)

// Naming a tab or an element.
type (
	Where       = task.Where
	Target      = approval.Target
	Box         = geometry.Box
	Point       = geometry.Point
	ElementInfo = driver.ElementInfo
	Located     = driver.Located
)

// What an action caused.
type (
	Effect          = action.Effect
	Dialog          = approval.DialogInfo
	OpenedTab       = action.OpenedTab
	StartedDownload = action.StartedDownload
	Receipt         = approval.Receipt
	Milestone       = approval.Milestone
)

// Input.
type (
	Click     = input.ClickOptions
	Modifiers = input.Modifiers
	Stroke    = keys.Stroke
	Touch     = input.Touch
	Dragged   = input.Dragged
	Scrolled  = input.Scrolled
)

// Navigation and tabs.
type (
	Opening           = navigate.Opening
	Loading           = navigate.Loading
	TabInfo           = tabs.Info
	Closed            = tabs.Closed
	Emulation         = tabs.Emulation
	NetworkConditions = tabs.NetworkConditions
	Place             = tabs.Place
	Screen            = tabs.Screen
)

// Reading and searching.
type (
	Reading      = read.Reading
	Wait         = read.Wait
	Page         = read.Page
	Content      = read.Content
	Outline      = read.Outline
	Line         = outline.Line
	Shot         = read.Shot
	Picture      = read.Picture
	Findings     = tabsearch.Findings
	HistoryQuery = userdata.HistoryQuery
	Visit        = userdata.Visit
	Bookmark     = userdata.Bookmark
)

// Scripts, files and requests.
type (
	Evaluation = script.Evaluation
	Function   = script.Function
	File       = files.File
	Request    = transfer.Request
	FormField  = transfer.FormField
	Response   = transfer.Response
	Download   = transfer.Download
)

// Watching a page.
type (
	CaptureOptions   = observe.CaptureOptions
	Captured         = observe.Captured
	Exchange         = observe.Exchange
	NumberedExchange = observe.NumberedExchange
	Inspection       = observe.Inspection
	ConsoleRead      = observe.ConsoleRead
	Console          = observe.Console
	Message          = observe.Message
	Traced           = observe.Traced
	FilmOptions      = observe.GIFOptions
	FilmStatus       = observe.GIFStatus
)

// Flows.
type (
	Moment        = recorder.Moment
	RecordOptions = recorder.Options
	PickOptions   = recorder.PickOptions
	Following     = flowrun.Following
	Start         = flowrun.Start
	Plan          = flowrun.Plan
	PlannedStep   = flowrun.PlannedStep
	Search        = flowrun.Search
	Found         = flowrun.Found
	Probe         = flowrun.Extraction
	Snippet       = flowrun.LoggedRequest
)

// What a [Search] wants an element for.
const (
	ToPress   = driver.ToPress
	ToFill    = driver.ToFill
	ToLook    = driver.ToLook
	ToUpload  = driver.ToUpload
	ToInspect = flowrun.ToInspect
)
