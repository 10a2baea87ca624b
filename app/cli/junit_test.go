package cli

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// readJUnit parses a report, and sums it up as its counts of tests, failures, errors and skipped cases.
func readJUnit(t *testing.T, path string) (suite junitSuite, counts string) {
	t.Helper()
	var file junitFile
	data, err := os.ReadFile(path)
	if err := errors.Join(err, xml.Unmarshal(data, &file)); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	s := file.Suite
	return s, fmt.Sprint(s.Tests, s.Failures, s.Errors, s.Skipped)
}

func TestJUnitIsValidWhateverTheTextsHold(t *testing.T) {
	const hostile = "]]></failure><a b='\"&\x00\x1b\xff\uffff 注文"
	failed := &library.Outcome{Result: replay.Result{Error: hostile, Logs: []replay.LogEntry{{Sentence: hostile, Message: hostile}}}}
	rows := &library.RowsReport{Rows: []library.RowOutcome{
		{Number: 2, State: store.RowDone, Earlier: true},
		{Number: 3, State: store.RowDone},
		{Number: 4, State: store.RowFailed, Error: hostile},
		{Number: 5, State: store.RowUnknown, Error: hostile},
		{Number: 6, State: store.RowNotRun},
	}}
	for _, c := range []struct {
		what   string
		reply  bridge.FlowReply
		err    error
		counts string
	}{
		{"a run that passes", bridge.FlowReply{Outcome: &library.Outcome{}}, nil, "1 0 0 0"},
		{"a step that fails", bridge.FlowReply{Outcome: failed}, errors.New(hostile), "1 1 0 0"},
		{"a refusal", bridge.FlowReply{}, errors.New(hostile), "1 0 1 0"},
		{"rows", bridge.FlowReply{Rows: rows}, rowsNotDone{errors.New("two")}, "5 1 1 2"},
		{"rows that were stopped", bridge.FlowReply{Rows: rows}, errors.New("stopped"), "6 1 2 2"},
	} {
		path := filepath.Join(t.TempDir(), "report.xml")
		err := reportToJUnit(path, "", hostile, func() (bridge.FlowReply, error) {
			if _, counts := readJUnit(t, path); counts != "1 0 1 0" {
				t.Errorf("%s: a command that is killed would leave the counts %s", c.what, counts)
			}
			return c.reply, c.err
		})
		suite, counts := readJUnit(t, path)
		if counts != c.counts || (err == nil) != (c.err == nil) || !strings.HasPrefix(suite.Name, "]]></failure>") {
			t.Errorf("%s: got the counts %s, the name %q and %v; want %s", c.what, counts, suite.Name, err, c.counts)
		}
	}
}

func TestARefusedCommandStillWritesJUnit(t *testing.T) {
	folder := t.TempDir()
	report := filepath.Join(folder, "report.xml")
	for want, args := range map[string][]string{
		"there is no flow":     {"--rows", "a.csv"},
		"--var takes":          {"--var", "x"},
		"--again needs --rows": {"--again", "all"},
	} {
		cmd := New(nil)
		cmd.SetArgs(append([]string{"--home", folder, "flow", "run", "none", "--junit", report}, args...))
		cmd.SetOut(io.Discard)
		err := cmd.Execute()
		if suite, _ := readJUnit(t, report); err == nil || !strings.Contains(suite.Cases[0].Error.Text, want) {
			t.Errorf("%v: got %v and %+v, want %s", args, err, suite.Cases[0].Error, want)
		}
	}
}
