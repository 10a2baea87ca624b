package bridge

import (
	"context"
	"errors"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// What a command can ask about running a flow many times. Those that start runs ask the user first.
const (
	CommandRunRows           = "flow run --rows"
	CommandStopRows          = "flow stop --rows"
	CommandApproveSchedule   = "flow schedule on"
	CommandSwitchScheduleOff = "flow schedule off"
	CommandRemoveSchedule    = "flow schedule remove"
)

// Rows returns what runs flows over the rows of files.
func (a *App) Rows() *library.Rows { return a.rows }

// Schedules returns the schedules of the user's flows.
func (a *App) Schedules() *library.Schedules { return a.schedules }

// watchSchedules starts scheduled runs until the app closes.
func (a *App) watchSchedules() {
	if a.options.SkipSchedules || a.storeFault != "" {
		return
	}
	changes, stop := a.Watch()
	defer stop()
	a.schedules.Watch(a.ctx, changes)
}

// EndSchedule carries out a command that switches a schedule off or removes it.
func EndSchedule(schedules *library.Schedules, c Command) error {
	if c.Flow.Schedule == nil {
		return fmt.Errorf("the command %q lacks its schedule", c.Do)
	}
	if c.Do == CommandRemoveSchedule {
		return schedules.Remove(c.Flow.Schedule.ID)
	}
	return schedules.SwitchOff(c.Flow.Schedule.ID)
}

// runSeries carries out a command about a flow's rows, or approves one of its schedules.
func (r commandRunner) runSeries(ctx context.Context) (reply FlowReply, err error) {
	f, err := r.app.flows.Get(r.command.Name)
	if err != nil {
		return reply, err
	}
	switch arguments := r.command.Flow; {
	case r.command.Do == CommandStopRows:
		r.app.rows.Stop(f.ID)
	case r.command.Do == CommandRunRows && arguments.Rows != nil:
		progress := func(status library.RowsStatus) { r.send(Reply{Progress: &status}) }
		reply.Rows, err = r.app.rows.Run(ctx, consent.CommandLine(), f, *arguments.Rows, progress)
	case r.command.Do == CommandApproveSchedule && arguments.Schedule != nil:
		var approved library.Schedule
		approved, err = r.app.schedules.Approve(ctx, consent.CommandLine(), f, *arguments.Schedule)
		reply.ScheduleID = approved.ID
	default:
		err = errors.New("the command lacks its rows or its schedule")
	}
	return reply, err
}
