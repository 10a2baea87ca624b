package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const signInFlow = `{"tabwardenFlow": 1, "name": "Sign in",
	"variables": [{"name": "site", "default": "https://a.test"}, {"name": "user", "required": true}, {"name": "pw", "secret": true}],
	"steps": [{"do": "navigate", "url": "{site}"},
		{"do": "fill", "target": [{"by": "css", "value": "#user"}], "value": "{user}"},
		{"do": "fill", "target": [{"by": "css", "value": "#pw"}], "value": "{pw}"}]}`

func addSignIn(l *Library, schedules ...string) store.Flow {
	imported := must(convert.Import([]byte(signInFlow)))[0]
	imported.Schedules = schedules
	return must(l.Add(false, imported))[0]
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestThePlanOfEveryRowIsCheckedAhead(t *testing.T) {
	l := open(t, Config{})
	f := addSignIn(l)
	preview := func(text string, request RowsRequest) (RowsPreview, error) {
		request.File = filepath.Join(t.TempDir(), "a.csv")
		must(0, os.WriteFile(request.File, []byte(text), 0o600))
		return l.PreviewRows(t.Context(), f, request)
	}
	shown := must(preview("User,PW,Sight\nann,hunter2,x\n", RowsRequest{}))
	expect(t, "the rows", shown.Rows, "[{2 map[pw:•••••• user:ann] not_run true}]")
	expect(t, "the notes", shown.Notes,
		"[These columns are not used: “Sight”. These variables have no column, and keep their defaults: “site”.]")

	_, err := preview("user,Site\nann,https://a.test\nbob,file:///etc\n", RowsRequest{})
	expectError(t, err, "row 3, column “Site”: the address of step 1 cannot be opened")
	_, err = preview("user,Site\nann,https://b.test\n", RowsRequest{})
	expectError(t, err, "row 2, column “Site”: these values would take the user's secret “pw” to another site")
	_, err = preview("site\nhttps://a.test\n", RowsRequest{})
	expectError(t, err, "a.csv has no column “user”")
	_, err = preview("user\nann\n", RowsRequest{Arguments: map[string]any{"user": "bob"}})
	expectError(t, err, "cannot also be given for all rows")
	_, err = preview("user\nann\n", RowsRequest{Again: []store.RowState{"some"}})
	expectError(t, err, `not "some"`)

	f.Steps = f.Steps[1:]
	_, err = preview("user\nann\n", RowsRequest{})
	expectError(t, err, "starts on whatever page is open")
	must(preview("user\nann\n", RowsRequest{StartURL: "https://a.test"}))
}

func TestARowIsNotRunOnlyIfNoStepBegan(t *testing.T) {
	after := func(message string) *Outcome {
		return &Outcome{Result: replay.Result{Logs: []replay.LogEntry{{Message: message}}}}
	}
	failure := errors.New("it failed")
	expect(t, "the states", []store.RowState{
		stateOf(nil, failure, false),
		stateOf(&Outcome{}, failure, false),
		stateOf(after(""), nil, true),
		stateOf(after("not_found: no such button"), failure, false),
		stateOf(after("no_such_tab: the tab has closed"), failure, false),
		stateOf(after("denied: the user pressed Stop"), failure, true),
		stateOf(&Outcome{}, errPanicked, false),
		stateOf(&Outcome{Result: replay.Result{Logs: []replay.LogEntry{{}}, MayHaveRun: true}}, failure, false),
	}, "[not_run not_run done failed unknown unknown unknown unknown]")
}

func TestImportedSchedulesAreOffAndBadOnesAreRefused(t *testing.T) {
	l := open(t, Config{})
	f := addSignIn(l, "30 9 * * *")
	schedules := NewSchedules(l, nil, nil)
	imported := must(schedules.List(f.ID))[0]
	expect(t, "the schedule", fmt.Sprint(imported.On(), imported.Timing, imported.WhyOff),
		"false every day at 09:30 It came from a file, and you have not approved it.")

	propose := func(when string, days int, arguments flow.Values) error {
		settings := store.ScheduleSettings{When: when, Arguments: arguments}
		_, err := schedules.propose(f, ScheduleRequest{ScheduleSettings: settings, Days: days})
		return err
	}
	user := flow.Values{"user": "ann"}
	expectError(t, propose("@daily", 31, user), "1 to 30 days")
	expectError(t, propose("often", 30, user), "does not say when")
	expectError(t, propose("@at 2020-01-01 09:00", 30, user), "has no run between now and")
	expectError(t, propose("@daily", 30, nil), "“user” is required")
	expectError(t, propose("@daily", 30, flow.Values{"user": "ann", "pw": "x"}), "does not store the secret")
	expectError(t, propose("@daily", 30, user), "from the keyring")
	must(0, l.SetSecret(f.ID, "pw", "hunter2"))
	must(0, propose("@daily", 30, user))
}
