package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const resumeAdvice = "Run the same command again, without --again, to go on. No row that has begun is repeated."

// rowsFlags are those of "flow run" that go with --rows.
type rowsFlags struct {
	request library.RowsRequest
	again   []string
	check   bool
}

func (r *rowsFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&r.request.File, "rows", "", "run once for each row of this CSV or XLSX `file`")
	flags.StringVar(&r.request.Sheet, "sheet", "", "with --rows, the `name` of the workbook's sheet")
	flags.StringVar(&r.request.Results, "results", "", "with --rows, write the results to this CSV or XLSX `file` (default: a new one in your downloads)")
	flags.StringSliceVar(&r.again, "again", nil, "with --rows, also run the `rows` that have run before: failed, unknown, done or all")
	flags.BoolVar(&r.check, "check", false, "with --rows, check the file and print its rows, but run none")
}

func (*rowsFlags) given(cmd *cobra.Command) bool { return cmd.Flags().Changed("rows") }

// checkUse refuses the flags that would have no effect.
func (r *rowsFlags) checkUse(cmd *cobra.Command) error {
	misplaced := []string{"sheet", "results", "again", "check"}
	problem := "--%s needs --rows"
	if r.given(cmd) {
		misplaced = []string{"picture", "new-tab", "rehearse"}
		problem = "--%s does not go with --rows"
	}
	if i := slices.IndexFunc(misplaced, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf(problem, misplaced[i])
	}
	if r.check && cmd.Flags().Changed("junit") {
		return errors.New("--junit does not go with --check, which runs nothing")
	}
	return nil
}

// requestFor completes the request. Its paths are absolute, since the app has another working folder.
func (r *rowsFlags) requestFor(run bridge.FlowCommand) (request library.RowsRequest, err error) {
	request = r.request
	request.Arguments = run.Arguments
	request.StartURL = run.Options.StartURL
	request.Isolated = run.Options.Isolated
	request.Timeout = run.Options.Timeout
	for _, word := range r.again {
		if word == "all" {
			request.Again = append(request.Again, store.RowDone, store.RowFailed, store.RowUnknown)
		} else {
			request.Again = append(request.Again, store.RowState(word))
		}
	}
	if request.File == "" {
		return request, errors.New("--rows needs the name of a file")
	}
	request.File, err = filepath.Abs(request.File)
	if request.Results != "" && err == nil {
		request.Results, err = filepath.Abs(request.Results)
	}
	return request, err
}

func (c *cli) runRows(cmd *cobra.Command, run bridge.Command, flags rowsFlags) (bridge.FlowReply, error) {
	request, err := flags.requestFor(run.Flow)
	if err != nil {
		return bridge.FlowReply{}, err
	}
	// The file is checked here too, so that its faults are named even if there is no app to ask.
	preview, err := c.previewRows(cmd, run.Name, request)
	if err != nil {
		return bridge.FlowReply{}, err
	}
	if flags.check {
		return bridge.FlowReply{}, printEach(cmd, preview.Rows)
	}
	command := bridge.Command{Do: bridge.CommandRunRows, Name: run.Name, Flow: bridge.FlowCommand{Rows: &request}}
	reply, err := c.sendRows(cmd, command)
	if errors.Is(err, native.ErrNotRunning) {
		err = c.withOwnApp(cmd, func(*bridge.App) (err error) {
			reply, err = c.sendRows(cmd, command)
			return err
		})
	}
	if reply.Flow.Rows != nil {
		err = printRowsReport(cmd, reply.Flow.Rows, err)
	}
	return reply.Flow, err
}

func (c *cli) previewRows(cmd *cobra.Command, slug string, request library.RowsRequest) (preview library.RowsPreview, err error) {
	err = c.withFlows(func(flows *library.Library) error {
		f, err := flows.Get(slug)
		if err == nil {
			preview, err = flows.PreviewRows(cmd.Context(), f, request)
		}
		return err
	})
	for _, note := range preview.Notes {
		cmd.PrintErrln(note)
	}
	return preview, err
}

func printEach[T any](cmd *cobra.Command, lines []T) (err error) {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	for _, line := range lines {
		err = cmp.Or(err, out.Encode(line))
	}
	return err
}

// sendRows shows the progress of a run. The first Ctrl+C stops it after the row under way, and the second ends the command.
func (c *cli) sendRows(cmd *cobra.Command, command bridge.Command) (bridge.Reply, error) {
	interrupted, release := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer release()
	defer context.AfterFunc(interrupted, func() {
		release()
		cmd.PrintErrln("\nStopping after this row. Press Ctrl+C again to stop in the middle of it.")
		_, _ = bridge.Send(c.home, bridge.Command{Do: bridge.CommandStopRows, Name: command.Name})
	})()
	bar := progressBar{out: cmd.ErrOrStderr(), redraws: atTerminal()}
	reply, err := bridge.SendWithProgress(c.home, command, bar.show)
	bar.end()
	if err != nil && reply.Flow.Rows == nil && bar.begun { // the app has gone
		cmd.PrintErrln(resumeAdvice)
	}
	return reply, err
}

// printRowsReport prints the counts as JSON. Its error is nil only if every row of the file is done.
func printRowsReport(cmd *cobra.Command, report *library.RowsReport, runErr error) error {
	total := len(report.Rows)
	counts := report.Counts
	if undone := total - counts[store.RowDone]; runErr == nil && undone > 0 {
		runErr = rowsNotDone{fmt.Errorf("%d of %d rows are not done (%d failed, %d unknown)",
			undone, total, counts[store.RowFailed], counts[store.RowUnknown])}
	}
	switch {
	case counts[store.RowNotRun] > 0 && report.Ran > 0:
		cmd.PrintErrln(resumeAdvice)
	case counts[store.RowNotRun] == 0 && report.Ran == 0 && report.Results != "":
		cmd.PrintErrln("No row ran, because all have run before. Use --again to repeat some.")
	}
	summary := map[string]any{
		"success": runErr == nil, "error": "", "results": report.Results, "rows": total, "ran": report.Ran,
		"done": counts[store.RowDone], "failed": counts[store.RowFailed],
		"unknown": counts[store.RowUnknown], "notRun": counts[store.RowNotRun],
	}
	if runErr != nil {
		summary["error"] = runErr.Error()
	}
	return errors.Join(runErr, printEach(cmd, []any{summary}))
}

// rowsNotDone is the failure of a run that went through its whole file. The rows themselves say what went wrong.
type rowsNotDone struct{ error }
