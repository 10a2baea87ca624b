package bridge

import (
	"context"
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
)

// A FlowCommand holds the arguments of a command about flows, whose Name is the flow's slug.
type FlowCommand struct {
	Imported  []convert.Imported `json:"imported,omitempty"`
	Publish   bool               `json:"publish,omitempty"`
	Arguments map[string]any     `json:"arguments,omitempty"`
	Options   replay.Options     `json:"options,omitzero"`
}

// A FlowReply answers a command about flows.
type FlowReply struct {
	Flows []store.Flow `json:"flows,omitempty"`
	// Outcome is set if a run was approved, even if it then failed.
	Outcome *library.Outcome `json:"outcome,omitempty"`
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
	if c.Do == CommandImportFlows {
		if slices.ContainsFunc(c.Flow.Imported, func(i convert.Imported) bool { return i.Flow == nil }) {
			return nil, fmt.Errorf("the command %q lacks its flows", c.Do)
		} else if c.Flow.Publish {
			err = confirm("Import and publish " + library.Names(c.Flow.Imported) + ", so that agents can ask to run " + map[bool]string{true: "it", false: "them"}[len(c.Flow.Imported) == 1])
		}
		if err != nil {
			return nil, err
		}
		return flows.Add(c.Flow.Publish, c.Flow.Imported...)
	}
	f, err := flows.Get(c.Name)
	if err == nil && c.Flow.Publish {
		err = confirm("Publish " + consent.Quote(f.Name, 100) + ", so that agents can ask to run it")
	}
	if err != nil {
		return nil, err
	} else if c.Do == CommandDeleteFlow {
		return []store.Flow{f}, flows.Delete(f.ID)
	}
	f, err = flows.Publish(f.ID, c.Flow.Publish)
	return []store.Flow{f}, err
}

func (a *App) obeyAboutFlows(ctx context.Context, c Command) (reply FlowReply, err error) {
	if c.Do != CommandRunFlow {
		reply.Flows, err = ChangeFlows(a.flows, c, func(action string) error { return a.confirm(ctx, c.Do, action) })
		return reply, err
	}
	f, err := a.flows.Get(c.Name)
	if err == nil {
		reply.Outcome, err = a.flows.Run(ctx, library.Request{Client: consent.CommandLine(), Tool: c.Do, Flow: f, Arguments: c.Flow.Arguments, Options: c.Flow.Options, Attended: true})
	}
	return reply, err
}
