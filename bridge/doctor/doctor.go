// Package doctor checks each link from a client to a browser, and says how to mend the broken ones. It changes nothing.
package doctor

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// Facts are what the caller knows already.
type Facts struct {
	Home home.Dir
	// Version is that of this program.
	Version string
	// Port is tried if the app is not running.
	Port int
	// App is nil if it is not running, or if it gave NoAnswer.
	App      *App
	NoAnswer error
	// Book is nil without a database, or with one that has a DatabaseFault.
	Book          *pairing.Book
	DatabaseFault error
	// WriteFault says why a database that can be read cannot be written.
	WriteFault error
}

// App is what a running app says of itself.
type App struct {
	Version, Endpoint string
	Listening, Access bool
	Browsers          []string
	Extensions        []Extension
	DebugPortProblem  string
}

// An Extension is one that has connected.
type Extension struct {
	Browser, Version string
	Usable           bool
	RefusedByPolicy  bool
}

// A State says how a link stands.
type State string

// The states. Only a broken link keeps a client from a browser.
const (
	OK      State = "ok"
	Warning State = "warning"
	Broken  State = "broken"
)

// A Finding is one thing that is so of one link.
type Finding struct {
	Link  string `json:"link"`
	State State  `json:"state"`
	// Says and Mend are fixed sentences, so they can be translated, and are safe in a bug report.
	Says string `json:"says"`
	Mend string `json:"mend,omitempty"`
	// Detail holds all that varies: names, paths, addresses and the system's own words.
	Detail string `json:"detail,omitempty"`
	// Reinstall says that installing again is the mend.
	Reinstall bool `json:"-"`
}

// A Checkup is all findings, in the order of the links.
type Checkup struct {
	Findings []Finding
	facts    Facts
}

// Broken reports whether any link is.
func (c Checkup) Broken() bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.State == Broken })
}

// An exam collects findings about the link that is in hand.
type exam struct {
	Facts
	browsers    []setup.Browser
	connections []setup.Connected
	// folder opens a browser's user data folder.
	folder   func(path string) fs.FS
	link     string
	findings []Finding
}

const runInstall = `Run “tabwarden install”.`

func (e *exam) ok(says, detail string) { e.find(OK, says, detail, "") }

func (e *exam) find(state State, says, detail, mend string) {
	e.findings = append(e.findings, Finding{e.link, state, says, mend, detail, mend == runInstall})
}

// Examine checks every link.
func Examine(ctx context.Context, facts Facts) Checkup {
	e := &exam{Facts: facts, folder: os.DirFS}
	var browsersErr, connectionsErr error
	e.browsers, browsersErr = setup.Browsers(e.Home)
	e.connections, connectionsErr = setup.Connections(e.Home)
	for _, link := range []struct {
		name  string
		check func()
		notes error
	}{
		{"app", e.app, nil},
		{"port", func() { e.port(ctx) }, nil},
		{"keyring", e.keyring, nil},
		{policyLink, e.policies, nil},
		{"host manifest", e.manifests, browsersErr},
		{"relay", func() { e.relay(ctx) }, nil},
		{"extension", e.extension, nil},
		{"browser", e.browser, nil},
		{"client", e.clients, connectionsErr},
	} {
		if e.link = link.name; link.notes != nil {
			e.find(Broken, "Tabwarden cannot read its note of what it has set up.", link.notes.Error(), "Delete that file, and set up again.")
			continue
		}
		link.check()
	}
	return Checkup{e.findings, facts}
}
