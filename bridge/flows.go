package bridge

import (
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// What a command can ask about flows.
const (
	CommandImportFlows = "flow import"
	CommandPublishFlow = "flow publish"
	CommandDeleteFlow  = "flow delete"
	CommandRunFlow     = "flow run"
	// CommandRehearseFlow is not an option of a run, which an app from before rehearsals would ignore.
	CommandRehearseFlow = "flow rehearse"
)

// A FlowCommand holds the arguments of a command about flows, whose Name is the flow's slug.
type FlowCommand struct {
	Imported  []convert.Imported `json:"imported,omitempty"`
	Publish   bool               `json:"publish,omitempty"`
	Arguments map[string]any     `json:"arguments,omitempty"`
	Options   replay.Options     `json:"options,omitzero"`
	// Rows is for [CommandRunRows], and Schedule for the commands about a schedule.
	Rows     *library.RowsRequest     `json:"rows,omitempty"`
	Schedule *library.ScheduleRequest `json:"schedule,omitempty"`
}

// A FlowReply answers a command about flows.
type FlowReply struct {
	Flows []store.Flow `json:"flows,omitempty"`
	// Outcome is set if a run was approved, even if it then failed.
	Outcome *library.Outcome `json:"outcome,omitempty"`
	// Rows is set unless the file of rows was refused.
	Rows *library.RowsReport `json:"rows,omitempty"`
	// ScheduleID is that of a schedule that was approved.
	ScheduleID int64 `json:"scheduleId,omitempty"`
}

// Flows returns the user's flows.
func (a *App) Flows() *library.Library { return a.flows }

// SetPlainNames lists flows to a paired client as flow_SLUG, for one that rejects a dot.
func (a *App) SetPlainNames(clientID string, plain bool) error {
	defer a.server.ToolsChanged()
	return a.store.SetPlainNames(clientID, plain)
}

// PlainNames reports what SetPlainNames has set.
func (a *App) PlainNames(clientID string) bool { return a.store.PlainNames(clientID) }

func (a *App) newLibrary() *library.Library {
	return library.New(library.Config{Store: a.store, Hub: a.hub, AskSecret: a.options.AskSecret, Changed: func(tools bool) {
		if a.watchers.notify(); tools {
			a.server.ToolsChanged()
		}
	}})
}

func (a *App) recordFromPopup(profileID string, start bool) {
	if start {
		a.flows.StartRecording(profileID)
	} else {
		a.flows.StopRecording()
	}
}

// ChangeFlows carries out a command about flows that needs no browser. Confirm is called before any is published.
func ChangeFlows(flows *library.Library, c Command, confirm func(action string) error) (changed []store.Flow, err error) {
	return changeFlows(flows, c, func(action consent.Message) error { return confirm(action.String()) })
}

func changeFlows(flows *library.Library, c Command, confirm func(action consent.Message) error) ([]store.Flow, error) {
	if c.Do == CommandImportFlows {
		return importFlows(flows, c, confirm)
	}
	f, err := flows.Get(c.Name)
	if err == nil && c.Flow.Publish {
		action := consent.Say("command.publish", "Publish {{.Name}}, so that agents can ask to run it")
		err = confirm(action.With("Name", consent.Quote(f.Name, 100)))
	}
	if err != nil {
		return nil, err
	}
	if c.Do == CommandDeleteFlow {
		return []store.Flow{f}, flows.Delete(f.ID)
	}
	f, err = flows.Publish(f.ID, c.Flow.Publish)
	return []store.Flow{f}, err
}

func importFlows(flows *library.Library, c Command, confirm func(action consent.Message) error) ([]store.Flow, error) {
	if slices.ContainsFunc(c.Flow.Imported, func(i convert.Imported) bool { return i.Flow == nil }) {
		return nil, fmt.Errorf("the command %q lacks its flows", c.Do)
	}
	if c.Flow.Publish {
		action := consent.Say("command.import", "Import and publish {{.Names}}, so that agents can ask to run them")
		if len(c.Flow.Imported) == 1 {
			action = consent.Say("command.importOne", "Import and publish {{.Names}}, so that agents can ask to run it")
		}
		if err := confirm(action.With("Names", library.Names(c.Flow.Imported))); err != nil {
			return nil, err
		}
	}
	return flows.Add(c.Flow.Publish, c.Flow.Imported...)
}
