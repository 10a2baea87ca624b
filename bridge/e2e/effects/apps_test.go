//go:build apps

package effects_test

import (
	"database/sql"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// password is that of the user ada, who administers each application.
const password = "correct-horse-7431"

func realApplications() []application { return []application{gitea(), wordPress(), django()} }

// A realServer is an application behind a fixture site, which records its requests.
// A page is a path, and an effect is a condition in SQL on the application's database.
type realServer struct {
	origin  string
	holds   func(condition string) bool
	pending atomic.Int32
}

// serve starts an application that will listen at an address, and passes the site's requests on to it.
func serve(t *testing.T, site *harness.Site, address string, cmd *exec.Cmd) *realServer {
	t.Helper()
	keepRunning(t, cmd, "tcp", address)
	s := &realServer{origin: site.Origin}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	site.Handle("/", func(out http.ResponseWriter, r *http.Request) {
		// A stream of events never ends.
		if r.Header.Get("Accept") != "text/event-stream" {
			s.pending.Add(1)
			defer s.pending.Add(-1)
		}
		// The browser may keep scripts and styles, which makes the cases much faster.
		out.Header().Del("Cache-Control")
		if strings.HasSuffix(r.URL.Path, ".js") || strings.HasSuffix(r.URL.Path, ".css") {
			out.Header().Set("Cache-Control", "max-age=3600")
		}
		proxy.ServeHTTP(out, r)
	})
	return s
}

func (s *realServer) address(path string) string {
	return s.origin + strings.ReplaceAll(path, "{ORIGIN}", s.origin)
}

func (s *realServer) happened(effect string) bool { return s.holds(effect) }
func (s *realServer) idle() bool                  { return s.pending.Load() == 0 }

// some is the effect that a table has a row, as in some("post where id = 3").
func some(rows string) string { return "exists (select 1 from " + rows + ")" }

// no is the effect that a table has no such row.
func no(rows string) string { return "not " + some(rows) }

func openSQLite(t *testing.T, path string) *sql.DB {
	db := check.Must(sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(30000)"))
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func holdsIn(t *testing.T, db *sql.DB) func(string) bool {
	return func(condition string) (holds bool) {
		if err := db.QueryRow("select " + condition).Scan(&holds); err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
		return holds
	}
}

// installed returns the path of something that packaging/apps has installed.
func installed(path string) string { return harness.InCheckout(".build/apps/" + path) }

func testdata(path string) string { return harness.InCheckout("bridge/e2e/effects/testdata/" + path) }

func command(env []string, program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	cmd.Env = harness.CleanEnv(env...)
	return cmd
}

// run runs a command to its end, and returns its output.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s\nHas packaging/apps been run?", cmd, err, output)
	}
	return strings.TrimSpace(string(output))
}

// keepRunning starts a server for the length of the test, and waits until it listens.
func keepRunning(t *testing.T, cmd *exec.Cmd, network, address string) {
	t.Helper()
	process := harness.Launch(t, cmd)
	t.Cleanup(process.Kill)
	// On a busy machine Gitea takes longer to start than check.Eventually waits.
	for deadline := time.Now().Add(5 * check.Patience); ; time.Sleep(100 * time.Millisecond) {
		if conn, err := net.Dial(network, address); err == nil {
			_ = conn.Close()
			return
		}
		if process.HasEnded() || time.Now().After(deadline) {
			t.Fatalf("%s does not listen: %s", cmd, process.Stderr.String())
		}
	}
}

func freeAddress() string {
	listener := check.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}
