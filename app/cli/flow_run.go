package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

func (c *cli) flowRun() *cobra.Command {
	var pairs []string
	var picture, junit string
	var rows rowsFlags
	command := bridge.Command{Do: bridge.CommandRunFlow}
	cmd := &cobra.Command{
		Use:   "run SLUG",
		Short: "Run a flow, draft or published, once you have approved it; exits 1 if a step fails",
		Long: "Runs a flow once you have approved it, and prints the result as JSON. The steps go to stderr.\nIt exits 1 if a step or an assertion fails. If the app is not running, it asks in this terminal.\n" +
			"With --rows it runs once for each row of a file, and leaves out the rows that have run before.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			command.Name = args[0]
			if command.Flow.Options.Rehearse {
				command.Do = bridge.CommandRehearseFlow
			}
			return reportToJUnit(junit, rows.request.File, command.Name, func() (reply bridge.FlowReply, err error) {
				command.Flow.Arguments, err = variables(pairs)
				if err := cmp.Or(err, rows.checkUse(cmd)); err != nil {
					return reply, err
				}
				if rows.given(cmd) {
					return c.runRows(cmd, command, rows)
				}
				return c.runOnce(cmd, command, picture)
			})
		},
	}
	flags, options := cmd.Flags(), &command.Flow.Options
	flags.StringArrayVar(&pairs, "var", nil, "a variable's value as `name=value`; repeat the name, or give JSON, for an array")
	flags.BoolVar(&options.Isolated, "isolated", false, "run in the clean browser, which has none of your cookies")
	flags.BoolVar(&options.NewTab, "new-tab", false, "run in a new tab")
	flags.BoolVar(&options.Rehearse, "rehearse", false, "stop at the first step that would commit, without committing")
	flags.StringVar(&options.StartURL, "start-url", "", "open this `address` in place of the flow's first")
	flags.DurationVar(&options.Timeout, "timeout", 0, "fail if the steps take longer than this")
	flags.StringVar(&picture, "picture", "", "if a step fails, save the page as a JPEG in this `file`")
	flags.StringVar(&junit, "junit", "", "also write the result to this `file` as JUnit XML")
	rows.addTo(cmd)
	return cmd
}

func (c *cli) runOnce(cmd *cobra.Command, command bridge.Command, picture string) (bridge.FlowReply, error) {
	reply, err := bridge.Send(c.home, command)
	if errors.Is(err, native.ErrNotRunning) {
		err = c.withOwnApp(cmd, func(app *bridge.App) (err error) {
			interrupted, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
			defer stop()
			defer context.AfterFunc(interrupted, app.Interrupt)()
			reply, err = bridge.Send(c.home, command)
			return err
		})
	}
	if outcome := reply.Flow.Outcome; outcome != nil {
		err = errors.Join(err, printOutcome(cmd, outcome, picture))
	}
	return reply.Flow, err
}

func variables(pairs []string) (map[string]any, error) {
	values := map[string]any{}
	for _, pair := range pairs {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("--var takes name=value, not %s", consent.Quote(pair, 40))
		}
		switch before := values[name].(type) {
		case string:
			values[name] = []any{before, value}
		case []any:
			values[name] = append(before, value)
		default:
			values[name] = value
		}
	}
	return values, nil
}

// withOwnApp starts the app for one command, as "serve" would.
func (c *cli) withOwnApp(cmd *cobra.Command, use func(*bridge.App) error) error {
	if !atTerminal() {
		return errors.New(`a run must be approved, and there is nobody to ask: start "tabwarden" or "tabwarden serve" first, or use a terminal`)
	}
	prompter := newTerminalPrompter(cmd.InOrStdin(), cmd.ErrOrStderr(), cmd.ErrOrStderr())
	c.keepLog(&prompter.log)
	app, err := bridge.Start(bridge.Options{Home: c.home, Mode: bridge.ModeTerminal, Prompter: prompter, SkipSchedules: true})
	if err != nil {
		return err
	}
	defer app.Close()
	return use(app)
}

func writeSteps(out io.Writer, o *library.Outcome) {
	for _, step := range o.Logs {
		fmt.Fprintf(out, "%-8s %s. %s (%d ms)\n", step.Status, step.Step, step.Sentence, step.TookMs)
		if step.Message != "" {
			fmt.Fprintf(out, "         %s\n", consent.Plain(step.Message, 2000))
		}
	}
}

func printOutcome(cmd *cobra.Command, o *library.Outcome, picture string) error {
	writeSteps(cmd.ErrOrStderr(), o)
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	result := map[string]any{"success": o.Error == "", "error": o.Error, "tookMs": o.Took.Milliseconds(), "url": o.URL, "outputs": o.Outputs}
	if o.Stop != nil {
		cmd.PrintErrln(consent.Plain(o.Stop.Message, 2000))
		result["stopped"] = o.Stop
	}
	err := out.Encode(result)
	if picture != "" && o.Failure != nil {
		err = errors.Join(err, os.WriteFile(picture, o.Failure, 0o600))
	}
	return err
}
