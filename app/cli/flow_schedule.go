package cli

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func (c *cli) flowSchedule() *cobra.Command {
	cmd := &cobra.Command{
		Use: "schedule", Short: "Run a flow at set times, for up to 30 days", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(c.scheduleAdd(), c.scheduleOn(), c.scheduleList(),
		c.scheduleEnd("off", "End a schedule's approval, and keep its settings", bridge.CommandSwitchScheduleOff),
		c.scheduleEnd("remove", "Delete a schedule", bridge.CommandRemoveSchedule))
	return cmd
}

// scheduleFlags are those of the commands that ask the user to approve a schedule.
type scheduleFlags struct {
	request library.ScheduleRequest
	pairs   []string
}

func (s *scheduleFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.request.When, "when", "", "the `times`: a cron expression, \"@every 15m\" or \"@at 2027-01-31 09:00\"")
	flags.IntVar(&s.request.Days, "days", library.MaxScheduleDays, "how long the approval lasts")
	flags.StringArrayVar(&s.pairs, "var", nil, "a variable's value as `name=value`")
	flags.BoolVar(&s.request.Isolated, "isolated", false, "run in the clean browser, which has none of your cookies")
	flags.StringVar(&s.request.StartURL, "start-url", "", "open this `address` in place of the flow's first")
}

// over returns a request for a schedule's stored settings, as the flags change them.
func (s *scheduleFlags) over(cmd *cobra.Command, stored store.Schedule) (library.ScheduleRequest, error) {
	request := library.ScheduleRequest{ID: stored.ID, ScheduleSettings: stored.ScheduleSettings, Days: s.request.Days}
	if cmd.Flags().Changed("when") {
		request.When = s.request.When
	}
	if cmd.Flags().Changed("isolated") {
		request.Isolated = s.request.Isolated
	}
	if cmd.Flags().Changed("start-url") {
		request.StartURL = s.request.StartURL
	}
	given, err := variables(s.pairs)
	request.Arguments = map[string]any{}
	maps.Copy(request.Arguments, stored.Arguments)
	maps.Copy(request.Arguments, given)
	return request, err
}

func (c *cli) scheduleAdd() *cobra.Command {
	var flags scheduleFlags
	cmd := &cobra.Command{
		Use: "add SLUG --when TIMES", Short: "Schedule a flow; the running app asks you to approve its plan", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.approveSchedule(cmd, args[0], &flags, store.Schedule{})
		},
	}
	flags.addTo(cmd)
	_ = cmd.MarkFlagRequired("when") // the flag exists
	return cmd
}

func (c *cli) scheduleOn() *cobra.Command {
	var flags scheduleFlags
	cmd := &cobra.Command{
		Use: "on ID", Short: "Approve a schedule again, with any changes; the running app asks you", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := scheduleID(args[0])
			if err != nil {
				return err
			}
			stored, err := c.storedSchedule(id)
			if err != nil {
				return err
			}
			return c.approveSchedule(cmd, stored.FlowID, &flags, stored.Schedule)
		},
	}
	flags.addTo(cmd)
	return cmd
}

func scheduleID(text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf(`%s is not the number of a schedule; "tabwarden flow schedule list" shows them`, consent.Quote(text, 40))
	}
	return id, nil
}

func (c *cli) storedSchedule(id int64) (schedule library.Schedule, err error) {
	err = c.withFlows(func(flows *library.Library) error {
		schedule, err = library.NewSchedules(flows, nil, nil).Get(id)
		return err
	})
	return schedule, err
}

// approveSchedule prints the schedule's id, alone, on stdout.
func (c *cli) approveSchedule(cmd *cobra.Command, flowName string, flags *scheduleFlags, stored store.Schedule) error {
	request, err := flags.over(cmd, stored)
	if err != nil {
		return err
	}
	reply, err := c.sendToRunning(bridge.Command{
		Do: bridge.CommandApproveSchedule, Name: flowName, Flow: bridge.FlowCommand{Schedule: &request},
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), reply.Flow.ScheduleID)
	if approved, err := c.storedSchedule(reply.Flow.ScheduleID); err == nil {
		cmd.PrintErrf("It runs %s: %s.\n", approved.Timing, scheduleState(approved))
	}
	return nil
}

func (c *cli) scheduleEnd(name, short, do string) *cobra.Command {
	return &cobra.Command{
		Use: name + " ID", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := scheduleID(args[0])
			if err != nil {
				return err
			}
			command := bridge.Command{Do: do, Flow: bridge.FlowCommand{Schedule: &library.ScheduleRequest{ID: id}}}
			_, err = c.change(command, func(s *store.Store) (bridge.Reply, error) {
				schedules := library.NewSchedules(library.New(library.Config{Store: s}), nil, nil)
				return bridge.Reply{}, bridge.EndSchedule(schedules, command)
			})
			return err
		},
	}
}

func (c *cli) scheduleList() *cobra.Command {
	return listing("list", "List the schedules", "one JSON object a line", func(cmd *cobra.Command, asJSON bool) error {
		return c.withFlows(func(flows *library.Library) error {
			all, err := library.NewSchedules(flows, nil, nil).All()
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			var lines []scheduleLine
			for _, s := range all {
				f, missing := flows.Get(s.FlowID)
				switch {
				case missing != nil: // the flow has been deleted
				case asJSON:
					lines = append(lines, lineOf(s, f))
				default:
					fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", s.ID, f.Slug, s.Timing, scheduleState(s), lastRunWords(s.Last))
				}
			}
			if len(all) == 0 && err == nil && !asJSON {
				cmd.PrintErrln(`There is no schedule yet. Use "tabwarden flow schedule add SLUG --when TIMES".`)
			}
			return errors.Join(err, table.Flush(), printEach(cmd, lines))
		})
	})
}

// A scheduleLine is a schedule as "flow schedule list --json" prints it.
type scheduleLine struct {
	ID   int64  `json:"id"`
	Flow string `json:"flow"`
	store.ScheduleSettings
	On         bool            `json:"on"`
	OffBecause store.OffReason `json:"offBecause,omitempty"`
	Next       time.Time       `json:"next,omitzero"`
	Until      time.Time       `json:"until,omitzero"`
	LastRun    *lastRunLine    `json:"lastRun"`
}

type lastRunLine struct {
	Time     time.Time `json:"time"`
	UnderWay bool      `json:"underWay"`
	Success  bool      `json:"success"`
	Error    string    `json:"error"`
	Changed  []string  `json:"changed,omitempty"`
}

func lineOf(s library.Schedule, f store.Flow) scheduleLine {
	line := scheduleLine{ID: s.ID, Flow: f.Slug, ScheduleSettings: s.ScheduleSettings, On: s.On(), OffBecause: s.OffBecause}
	if s.On() {
		line.Next = s.Next
		line.Until = s.Until
	}
	if last := s.Last; !last.Started.IsZero() {
		line.LastRun = &lastRunLine{
			Time:     last.Started,
			UnderWay: last.UnderWay,
			Success:  !last.UnderWay && last.Failure.Empty(),
			Error:    last.Failure.String(),
			Changed:  last.Changed,
		}
	}
	return line
}

func scheduleState(s library.Schedule) string {
	const layout = "2006-01-02 15:04"
	if !s.On() {
		return "off (" + string(s.OffBecause) + ")"
	}
	state := "on until " + s.Until.Local().Format(layout)
	if s.Next.IsZero() || !s.Next.Before(s.Until) {
		return state
	}
	return state + ", next " + s.Next.Local().Format(layout)
}

func lastRunWords(last store.ScheduledRun) string {
	started := last.Started.Local().Format(time.DateTime)
	switch {
	case last.Started.IsZero():
		return "never run"
	case last.UnderWay:
		return "began " + started
	case !last.Failure.Empty():
		return "failed " + started
	}
	return "succeeded " + started
}
