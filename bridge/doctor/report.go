package doctor

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/setup"
)

const reportedLines = 60

// logged matches the part of a log line that is fixed in the source: all before its first value.
var logged = regexp.MustCompile(`(?m)^(\d{4}/\d\d/\d\d \d\d:\d\d:\d\d (?:INFO|WARN|ERROR) [^=\n]*?)(?: [\w.]+=.*)?$`)

var plainVersion = regexp.MustCompile(`^[\d.]{1,12}$`)

// Report is a bug report. It is built from fixed sentences and versions alone, so no token, address, path or name can be in it.
func (c Checkup) Report() string {
	var report strings.Builder
	fmt.Fprintf(&report, "Tabwarden %s, %s/%s, %s\n", c.facts.Version, runtime.GOOS, runtime.GOARCH, runtime.Version())
	if runtime.GOOS == "linux" {
		fmt.Fprintf(&report, "X11: %t, Wayland: %t\n", os.Getenv("DISPLAY") != "", os.Getenv("WAYLAND_DISPLAY") != "")
	}
	if app := c.facts.App; app != nil {
		fmt.Fprintf(&report, "Running app: %s, with %d browsers\n", app.Version, len(app.Browsers))
		for _, x := range app.Extensions {
			fmt.Fprintf(&report, "Extension: %s\n", plainVersion.FindString(x.Version))
		}
	}
	browsers, _ := setup.Browsers(c.facts.Home)
	for _, b := range browsers {
		if b.Target().Browser == "" {
			b.Title = "one named by its folder"
		}
		fmt.Fprintf(&report, "Browser: %s, registered: %t\n", strings.TrimSpace(b.Title+" "+b.Sandbox), b.Chosen)
	}
	connections, _ := setup.Connections(c.facts.Home)
	for _, connection := range connections {
		fmt.Fprintf(&report, "Client: %s\n", connection.App.Name)
	}
	report.WriteString("\nChecks\n")
	for _, f := range c.Findings {
		fmt.Fprintf(&report, "%-8s %-14s %s\n", f.State, f.Link, f.Says)
	}
	report.WriteString("\nThe end of the log, without its values\n")
	log, _ := os.ReadFile(c.facts.Home.Log())
	lines := logged.FindAllSubmatch(log, -1)
	for _, line := range lines[max(0, len(lines)-reportedLines):] {
		fmt.Fprintf(&report, "%s\n", line[1])
	}
	return report.String()
}
