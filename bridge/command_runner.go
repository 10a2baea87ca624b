package bridge

import (
	"context"
	"errors"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/consent"
)

// A commandRunner carries out one [Command] in the running app. The user confirms each that widens access.
type commandRunner struct {
	app     *App
	command Command
	// send writes a reply that comes before the last.
	send func(Reply)
}

func (r commandRunner) run(ctx context.Context) Reply {
	var reply Reply
	var err error
	switch r.command.Do {
	case CommandStatus:
		r.app.record.Check(ctx)
	case CommandStop:
		r.app.gate.WidenPause() // an agent with a shell must not end its own pause this way
		r.app.Stop()
	case CommandPause:
		r.app.Tasks().SetAllPaused(true)
	case CommandResume:
		err = r.resume(ctx)
	case CommandRaise:
		err = r.raise()
	case CommandQuit:
		err = r.quit()
	case CommandAddClient:
		reply.Token, err = r.addClient(ctx)
	case CommandConnectClient:
		reply.Token, err = r.connectClient(ctx)
	case CommandRemoveClient:
		err = r.removeClient()
	case CommandAssistantLink:
		reply.Link, err = r.assistantLink(ctx)
	case CommandAssistantModel:
		err = r.setAssistantModel(ctx)
	case CommandImportFlows, CommandPublishFlow, CommandDeleteFlow:
		confirm := func(action consent.Message) error { return r.confirm(ctx, action) }
		reply.Flow.Flows, err = changeFlows(r.app.flows, r.command, confirm)
	case CommandRunFlow, CommandRehearseFlow:
		reply.Flow.Outcome, err = r.runFlow(ctx)
	case CommandRunRows, CommandStopRows, CommandApproveSchedule:
		reply.Flow, err = r.runSeries(ctx)
	case CommandSwitchScheduleOff, CommandRemoveSchedule:
		err = EndSchedule(r.app.schedules, r.command)
	default:
		err = fmt.Errorf("the running app, version %s, does not know the command %q; restart it", Version, r.command.Do)
	}
	if err != nil {
		reply.Error = err.Error()
	}
	reply.Status = r.app.Status()
	return reply
}

// confirm asks the user about the command.
func (r commandRunner) confirm(ctx context.Context, action consent.Message) error {
	err := r.app.gate.ConfirmMessage(ctx, r.command.Do, action)
	if refusal, ok := errors.AsType[*consent.Refusal](err); ok {
		return errors.New("denied: " + refusal.Reason())
	}
	return err
}

// resume asks the user, since an agent with a shell could otherwise end its own pause.
func (r commandRunner) resume(ctx context.Context) error {
	tasks := r.app.Tasks()
	if !tasks.anyPaused() {
		return nil
	}
	if err := r.confirm(ctx, consent.Say("command.resume", "Resume all paused agents")); err != nil {
		return err
	}
	tasks.SetAllPaused(false)
	return nil
}

func (r commandRunner) raise() error {
	r.app.startedAgainAs(r.command.Version)
	if r.app.options.Raise == nil {
		return errors.New(`"tabwarden serve" is running with this home; quit it, or choose another --home`)
	}
	r.app.options.Raise()
	return nil
}

func (r commandRunner) quit() error {
	if r.app.options.Quit == nil {
		return errors.New("this app cannot be told to quit")
	}
	r.app.options.Quit()
	return nil
}

func pairingAction(name string) consent.Message {
	return consent.Say("command.pair", "Connect a new client named {{.Name}}").With("Name", consent.Quote(name, 40))
}

func (r commandRunner) addClient(ctx context.Context) (none pairing.Token, err error) {
	if err := r.app.book.CheckName("", r.command.Name); err != nil {
		return none, err
	}
	action := pairingAction(r.command.Name)
	if r.command.Origin != "" {
		origin, err := pairing.WebOrigin(r.command.Origin)
		if err != nil {
			return none, err
		}
		action = consent.Say("command.allowOrigin", "{{.Action}}, and let pages on {{.Site}} call Tabwarden").
			With("Action", action).With("Site", origin)
	}
	if err := r.confirm(ctx, action); err != nil {
		return none, err
	}
	return r.app.Pair(r.command.Name, r.command.Origin)
}

func (r commandRunner) connectClient(ctx context.Context) (none pairing.Token, err error) {
	name := r.command.Name
	action := consent.Say("command.giveToken",
		"Give a program the token of the client {{.Name}}, with all that you have allowed it").
		With("Name", consent.Quote(name, 40))
	if _, err := r.app.book.Find(name); err != nil {
		if err := r.app.book.CheckName("", name); err != nil {
			return none, err
		}
		action = pairingAction(name)
	}
	if err := r.confirm(ctx, action); err != nil {
		return none, err
	}
	return r.app.RenewToken(name)
}

func (r commandRunner) removeClient() error {
	client, err := r.app.book.Find(r.command.Name)
	if err != nil {
		return err
	}
	return r.app.RemoveClient(client)
}

func (r commandRunner) assistantLink(ctx context.Context) (string, error) {
	if err := r.confirm(ctx, giveAssistantLink); err != nil {
		return "", err
	}
	return r.app.AssistantLink()
}

func (r commandRunner) setAssistantModel(ctx context.Context) error {
	action := consent.Say("command.assistantNoModel", "Have the assistant use no model")
	if r.command.Model.URL != "" {
		clean, err := r.command.Model.Clean()
		if err != nil {
			return err
		}
		action = consent.Say("command.assistantModel",
			"Have the assistant send your messages, and the pages that it reads, to the model at {{.Site}}").
			With("Site", consent.OriginOf(clean.URL))
	}
	if err := r.confirm(ctx, action); err != nil {
		return err
	}
	return r.app.SetAssistantModel(ctx, r.command.Model)
}

func (r commandRunner) runFlow(ctx context.Context) (*library.Outcome, error) {
	f, err := r.app.flows.Get(r.command.Name)
	if err != nil {
		return nil, err
	}
	if r.command.Do == CommandRehearseFlow {
		r.command.Flow.Options.Rehearse = true
	}
	return r.app.flows.Run(ctx, library.Request{
		Client: consent.CommandLine(), Tool: r.command.Do, Flow: f, Attended: true,
		Arguments: r.command.Flow.Arguments, Options: r.command.Flow.Options,
	})
}
