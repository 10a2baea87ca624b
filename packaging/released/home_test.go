package released_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

var recordFlag = flag.String("record", "",
	"write home.json in this `folder` of testdata; use it only at that release's commit")

// timeColumns are the columns that hold a time, as milliseconds since 1970 or 0 for never.
var timeColumns = []string{
	"clients.created", "clients.last_seen", "origins.last_seen", "grants.until", "blocks.since", "activity.time",
	"pictures.time", "flows.deleted", "flow_versions.saved", "flow_runs.started",
}

// In each release's folder, home.sql is the database of a home that the release wrote, and home.json is what the
// release itself read from it. Today's code must read the same, and may add fields.
func TestReleasedHomesReadBackWhole(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "no-bus")) // never the developer's keyring
	for _, folder := range releases(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			dir, age := restoreHome(t, filepath.Join(folder, "home.sql"))
			wantFile := filepath.Join(folder, "home.json")
			// The first start migrates the database, and the second reads what that left.
			for _, start := range []string{"first start", "second start"} {
				got := moveTimes(asJSON(t, readHome(t, dir)), -age)
				if filepath.Base(folder) == *recordFlag {
					text := must(json.MarshalIndent(got, "", " "))(t)
					noError(t, os.WriteFile(wantFile, append(text, '\n'), 0o644))
				}
				var want any
				noError(t, json.Unmarshal(must(os.ReadFile(wantFile))(t), &want))
				expectIncluded(t, start+": home", got, want)
			}
			expectTokenWorks(t, dir, strings.TrimSpace(string(must(os.ReadFile(filepath.Join(folder, "token.txt")))(t))))
		})
	}
}

// restoreHome makes a home from a dump, as if its last action had just happened. Otherwise its grants would run out
// and its log would be pruned as the dump grows old. Age is how far the times were moved.
func restoreHome(t *testing.T, dumpFile string) (dir home.Dir, age time.Duration) {
	t.Helper()
	// A socket's path may have about 100 bytes, which the name of t.TempDir could pass.
	dir = home.Dir(must(os.MkdirTemp("", "tabwarden"))(t))
	t.Cleanup(func() { _ = os.RemoveAll(string(dir)) })
	db := must(sql.Open("sqlite", dir.Database()))(t)
	defer db.Close()
	must(db.Exec(string(must(os.ReadFile(dumpFile))(t))))(t)

	var lastAction int64
	noError(t, db.QueryRow(`SELECT max(time) FROM activity`).Scan(&lastAction))
	ageMs := time.Now().UnixMilli() - lastAction
	for _, name := range timeColumns {
		table, column, _ := strings.Cut(name, ".")
		var exists bool
		noError(t, db.QueryRow(`SELECT count(*) FROM pragma_table_info(?) WHERE name = ?`, table, column).Scan(&exists))
		if !exists {
			continue // a later release added it
		}
		must(db.Exec(fmt.Sprintf(`UPDATE %s SET %s = %[2]s + ? WHERE %[2]s != 0`, table, column), ageMs))(t)
	}
	return dir, time.Duration(ageMs) * time.Millisecond
}

type denyingUser struct{}

func (denyingUser) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	return consent.Deny, nil
}

func startApp(t *testing.T, dir home.Dir) *bridge.App {
	t.Helper()
	return must(bridge.Start(bridge.Options{Home: dir, Mode: bridge.ModeTray, Prompter: denyingUser{}}))(t)
}

// readHome starts the app, and returns all that its window can show of a home.
func readHome(t *testing.T, dir home.Dir) map[string]any {
	t.Helper()
	app := startApp(t, dir)
	defer app.Close()
	clients := must(app.Clients())(t)
	plainNames := map[string]bool{}
	for _, client := range clients {
		plainNames[client.Name] = app.PlainNames(client.ID)
	}
	var flows []any
	for _, f := range must(app.Flows().List())(t) {
		flows = append(flows, map[string]any{
			"flow":     f,
			"versions": must(app.Flows().Versions(f.ID))(t),
			"runs":     must(app.Flows().History(f.ID))(t),
		})
	}
	return map[string]any{
		"settings":   app.Settings(),
		"clients":    clients,
		"plainNames": plainNames,
		"origins":    must(app.Origins())(t),
		"grants":     must(app.Grants())(t),
		"blocks":     app.Blocks(),
		"flows":      flows,
		"log":        must(app.Activity(store.Filter{}, 0, 1000))(t),
	}
}

// expectTokenWorks checks that the app still knows a paired client by its token, and refuses another.
func expectTokenWorks(t *testing.T, dir home.Dir, token string) {
	t.Helper()
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	app := startApp(t, dir)
	defer app.Close()
	for candidate, want := range map[string]int{token: http.StatusOK, token + "x": http.StatusUnauthorized} {
		request := must(http.NewRequest(http.MethodPost, app.Status().Endpoint, strings.NewReader(initialize)))(t)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Authorization", "Bearer "+candidate)
		response, err := http.DefaultClient.Do(request)
		noError(t, err)
		noError(t, response.Body.Close())
		if response.StatusCode != want {
			t.Errorf("the token %s got the status %d, want %d", candidate, response.StatusCode, want)
		}
	}
}

// asJSON returns a value as the maps, lists and scalars of its JSON.
func asJSON(t *testing.T, value any) (plain any) {
	t.Helper()
	noError(t, json.Unmarshal(must(json.Marshal(value))(t), &plain))
	return plain
}

// moveTimes adds a duration to each time in a JSON value, and writes it in UTC.
func moveTimes(value any, by time.Duration) any {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			value[key] = moveTimes(value[key], by)
		}
	case []any:
		for i := range value {
			value[i] = moveTimes(value[i], by)
		}
	case string:
		if moment, err := time.Parse(time.RFC3339Nano, value); err == nil && !moment.IsZero() {
			return moment.Add(by).UTC().Format(time.RFC3339Nano)
		}
	}
	return value
}

// expectIncluded compares two JSON values. An object in got may have more members than the one in want.
func expectIncluded(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			expectIncluded(t, path+"."+key, object[key], want[key])
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			t.Errorf("%s: got %d items, want %d", path, len(list), len(want))
			return
		}
		for i := range want {
			expectIncluded(t, fmt.Sprintf("%s[%d]", path, i), list[i], want[i])
		}
	default:
		if got != want {
			t.Errorf("%s: got %#v, want %#v", path, got, want)
		}
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must turns the results of a call into its value, as in must(os.ReadFile(name))(t), and fails the test on an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		noError(t, err)
		return value
	}
}
