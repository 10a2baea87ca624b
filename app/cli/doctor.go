package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/consent"
)

func (c *cli) doctor() *cobra.Command {
	var port int
	var report bool
	cmd := listing("doctor", "Check each link from client to browser, and say how to mend it", "one JSON object a finding", func(cmd *cobra.Command, asJSON bool) (err error) {
		setup.JoinSession(c.home) // so as to see the keyring as "tabwarden stdio" will
		checkup := bridge.Examine(cmd.Context(), c.home, port)
		for _, f := range checkup.Findings {
			if asJSON {
				err = errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(f))
			} else {
				printFinding(cmd.OutOrStdout(), f)
			}
		}
		if report {
			if err := errors.Join(c.home.Create(), os.WriteFile(c.home.Report(), []byte(checkup.Report()), 0o600)); err != nil {
				return err
			}
			cmd.PrintErrln("\nA bug report, with no secrets or addresses in it, is in", c.home.Report())
		}
		if checkup.Broken() {
			return errors.New("a link is broken; mend the first one, and run this again")
		}
		return err
	})
	cmd.Flags().IntVar(&port, "port", bridge.DefaultPort, "port to try if the app is not running")
	cmd.Flags().BoolVar(&report, "report", false, "also write a bug report with no secrets or addresses in it")
	return cmd
}

func printFinding(out io.Writer, f doctor.Finding) {
	const row = "%-8s %-14s %s\n"
	fmt.Fprintf(out, row, f.State, f.Link, f.Says)
	if f.Detail != "" {
		fmt.Fprintf(out, row, "", "", consent.Plain(f.Detail, 500))
	}
	if f.Mend != "" {
		fmt.Fprintf(out, row, "", "", "→ "+f.Mend)
	}
}
