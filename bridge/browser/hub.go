// Package browser is the only door to a browser. Each thing that a [Call] can do looks up the site and the element,
// describes the action to the consent gate, and acts only on the gate's pass.
//
// This package holds the released names and no logic. The work is done in the packages under internal,
// which docs/contributing/architecture.md describes.
package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/observe"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/presence"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/recorder"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/registry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/search"
	"github.com/tabwarden/tabwarden/consent"
)

// Config is what a hub needs.
type Config struct {
	Gate *consent.Gate
	// Downloads is the folder that tools save files in.
	Downloads string
	// CleanProfiles is the folder for the profiles of clean browsers.
	CleanProfiles string
	// Slot gives each profile a number of its own, which keeps their tab ids apart.
	Slot           func(profileID string) (int64, error)
	BackgroundTabs func() bool
	KeepsPictures  func() bool
	// KeepPicture is given the picture of a page after a write, for the log entry with that id.
	KeepPicture func(entry int64, jpeg []byte)
	// Listening reports whether clients can reach the app, for the popups.
	Listening func() bool
	// Model makes the vectors for searching tabs by meaning. It may be nil.
	Model search.Embedder
	// Recording reports whether a flow is being recorded.
	// Record is called when the user presses a popup's button for that.
	Recording func() bool
	Record    func(profileID string, start bool)
	// AssistantAddress returns the address of the assistant's page, for the side panel.
	// AssistantLink asks the user, and then returns that address with a code that connects the page.
	AssistantAddress func() string
	AssistantLink    func() (string, error)
	// Changed is called when a browser comes or goes, and when the user takes over in a tab or leaves off.
	Changed func()
	// Translate words what is shown to the user in a page. Without it, that is in English.
	Translate func(consent.Message) string
}

// A Hub holds the connected browsers and what each task has open in them.
type Hub struct {
	config   Config
	browsers *registry.Registry
	tasks    *task.Store
	evidence observe.Evidence
	follower presence.Follower
	history  recorder.History
}

// NewHub returns a hub with no browser.
func NewHub(c Config) *Hub {
	if c.Translate == nil {
		c.Translate = consent.Message.String
	}
	browsers := registry.New(registry.Config{
		Gate:          c.Gate,
		Slot:          c.Slot,
		CleanProfiles: c.CleanProfiles,
		Downloads:     c.Downloads,
		Listening:     c.Listening,
		Recording:     c.Recording,
		Record:        c.Record,
		Changed:       c.Changed,
		Translate:     c.Translate,

		AssistantAddress: c.AssistantAddress,
		AssistantLink:    c.AssistantLink,
	})
	return &Hub{
		config:   c,
		browsers: browsers,
		tasks:    task.NewStore(c.Gate, browsers),
		evidence: observe.Evidence{Gate: c.Gate, Enabled: c.KeepsPictures, Store: c.KeepPicture},
		follower: presence.Follower{Gate: c.Gate, Translate: c.Translate, Changed: c.Changed},
	}
}

// Do lends a tool its call. Arguments is the one parsed form that the tool acts on, and an approval is bound to it.
func (h *Hub) Do(client consent.Client, tool string, arguments []byte, run func(*Call) error) error {
	return approval.Do(h.config.Gate, h.tasks.Session(client), tool, arguments, func(call *approval.Call) error {
		pictured := call.AlsoNotifying(observe.FilmActions, h.evidence.AfterWrites, h.follower.Follow)
		return run(&Call{
			hub:      h,
			call:     pictured.AlsoNotifying(h.history.Note),
			forFlows: pictured,
			saveTo:   files.Destination{Folder: h.config.Downloads},
		})
	})
}

// ServeRelay talks to one browser profile until its relay hangs up or ctx ends.
func (h *Hub) ServeRelay(ctx context.Context, conn *native.Conn) {
	h.browsers.ServeExtension(ctx, link.Relay{Conn: conn})
}

// ServePort keeps the browser at a debugging port connected, whenever it runs, until ctx ends.
func (h *Hub) ServePort(ctx context.Context, port DebugPort) { h.browsers.ServePort(ctx, port) }

// CheckDebugPort says what is wrong with an address, which may also be a port number or the path of a user data folder.
func CheckDebugPort(address string) error { return registry.CheckDebugPort(address) }

// PortProblem says why the debugging port that the user chose is not connected.
// It is empty if there is no such port, or it is.
func (h *Hub) PortProblem() string { return h.browsers.PortProblem() }

// Browsers names the connected browsers, and says what is wrong with those that cannot be used.
func (h *Hub) Browsers() (labels, problems []string) { return h.browsers.Status() }

// Profiles returns the connected browsers that can be used, with their labels as messages too.
func (h *Hub) Profiles() []consent.Profile { return h.browsers.Profiles() }

// Extensions lists the extensions that have connected, usable or not.
func (h *Hub) Extensions() []Extension { return h.browsers.Extensions() }

// Announce tells the extensions of any change in the state that their popups show.
func (h *Hub) Announce() { h.browsers.Announce() }

// EndSession forgets a session's current tab.
func (h *Hub) EndSession(session string) { h.tasks.EndSession(session) }

// TrailOf returns the actions of the task that a log entry is one of.
// Only the latest 2,000 since the app started are known.
func (h *Hub) TrailOf(entry int64) []Moment { return h.history.AroundEntry(entry) }

// TrailOfTask returns the actions of the task with an id.
func (h *Hub) TrailOfTask(id int64) []Moment { return h.history.OfTask(id) }

// Wait returns once the clean browsers have quit and their profiles are deleted. Their tasks must have ended.
func (h *Hub) Wait() { h.browsers.Wait() }
