package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func (c *cli) flow() *cobra.Command {
	cmd := &cobra.Command{
		Use: "flow", Short: "Import, list, export and run flows", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(c.flowImport(), c.flowList(), c.flowExport(), c.flowRun(), c.flowSecret(), c.flowSchedule(),
		c.flowChange("publish", "Offer a flow, with its latest changes, to agents as a tool; a running app asks you to confirm", bridge.CommandPublishFlow, true),
		c.flowChange("unpublish", "Make a flow a draft again", bridge.CommandPublishFlow, false),
		c.flowChange("delete", "Delete a flow", bridge.CommandDeleteFlow, false))
	return cmd
}

func (c *cli) withFlows(use func(*library.Library) error) error {
	return c.withStore(func(s *store.Store) error { return use(library.New(library.Config{Store: s})) })
}

// changeFlows is [cli.change] for the flows.
func (c *cli) changeFlows(command bridge.Command) ([]store.Flow, error) {
	reply, err := c.change(command, func(s *store.Store) (reply bridge.Reply, err error) {
		reply.Flow.Flows, err = bridge.ChangeFlows(library.New(library.Config{Store: s}), command, func(string) error { return nil })
		return reply, err
	})
	return reply.Flow.Flows, err
}

func (c *cli) flowImport() *cobra.Command {
	command := bridge.Command{Do: bridge.CommandImportFlows}
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Import files of Tabwarden, mcp-chrome or Chrome DevTools Recorder as drafts: all, or none",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			for _, path := range paths {
				imported, err := convert.ImportFile(path)
				if err != nil {
					return fmt.Errorf("%w; nothing was imported", err)
				}
				command.Flow.Imported = append(command.Flow.Imported, imported...)
			}
			added, err := c.changeFlows(command)
			for _, f := range added {
				fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%s, from %s\n", f.Slug, standing(f), consent.Quote(f.Name, 100), f.Source)
				for _, note := range f.Notes {
					fmt.Fprintf(cmd.OutOrStdout(), "  %s\n", consent.Plain(note, 2000))
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&command.Flow.Publish, "publish", false, "offer them to agents as tools; a running app asks you to confirm")
	return cmd
}

func standing(f store.Flow) string {
	if f.Published {
		return "published"
	}
	return "draft"
}

func howItWent(r store.FlowRun) string {
	switch {
	case r.Error != "":
		return "failed"
	case r.Extent == store.RunRehearsal:
		return "rehearsed"
	case r.Extent == store.RunPart:
		return "ran in part"
	}
	return "succeeded"
}

func (c *cli) flowChange(name, short, do string, publish bool) *cobra.Command {
	return &cobra.Command{
		Use: name + " SLUG", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			_, err := c.changeFlows(bridge.Command{Do: do, Name: args[0], Flow: bridge.FlowCommand{Publish: publish}})
			return err
		},
	}
}

func (c *cli) flowList() *cobra.Command {
	return listing("list", "List the flows", "one JSON object a line", func(cmd *cobra.Command, asJSON bool) error {
		return c.withFlows(func(flows *library.Library) error {
			all, err := flows.List()
			if len(all) == 0 && err == nil && !asJSON {
				cmd.PrintErrln(`There is no flow yet. Record one from the tray, or use "tabwarden flow import FILE".`)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, f := range all {
				line := map[string]any{"id": f.ID, "slug": f.Slug, "name": f.Name, "description": f.Description, "published": f.Published, "version": f.Version,
					"variables": append([]flow.Variable{}, f.Variables...), "steps": len(f.Steps), "lastRun": nil,
					"unpublishedChanges": f.PublishedVersion != 0}
				last := "never run"
				if r := f.LastRun; r.ID != 0 {
					line["lastRun"] = map[string]any{"time": r.Started, "success": r.Error == "", "error": r.Error, "tookMs": r.TookMs,
						"extent": cmp.Or(r.Extent, "whole")}
					last = howItWent(r) + " " + r.Started.Format(time.DateTime)
				}
				if asJSON {
					err = errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(line))
				} else {
					fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", f.Slug, standing(f), last, consent.Plain(f.Name, 100))
				}
			}
			return errors.Join(err, table.Flush())
		})
	})
}

func (c *cli) flowExport() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use: "export SLUG", Short: "Print a flow as a file, without its secrets", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "tabwarden" && format != "recorder" {
				return fmt.Errorf("--format is tabwarden or recorder, not %q", format)
			}
			return c.withFlows(func(flows *library.Library) error {
				f, err := flows.Get(args[0])
				if err != nil {
					return err
				}
				data, notes := convert.Export(f.Flow), []string(nil)
				if format == "recorder" {
					data, notes = convert.ExportRecorder(f.Flow)
				}
				for _, note := range notes {
					cmd.PrintErrln(consent.Plain(note, 2000))
				}
				_, err = cmd.OutOrStdout().Write(data)
				return err
			})
		},
	}
	cmd.Flags().StringVar(&format, "format", "tabwarden", "tabwarden, or recorder for Chrome DevTools Recorder")
	return cmd
}

func (c *cli) flowSecret() *cobra.Command {
	return &cobra.Command{
		Use: "secret SLUG VARIABLE", Short: "Read a secret's value from stdin into the keyring; an empty one forgets it", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.withFlows(func(flows *library.Library) error {
				f, err := flows.Get(args[0])
				if err != nil {
					return err
				} else if !flows.UsesSecret(f, args[1]) {
					return fmt.Errorf("the flow has no secret variable %s", consent.Quote(args[1], 64))
				}
				var value []byte
				if stdin := int(os.Stdin.Fd()); term.IsTerminal(stdin) {
					cmd.PrintErr("Value (not shown): ")
					value, err = term.ReadPassword(stdin)
					cmd.PrintErrln()
				} else {
					value, err = io.ReadAll(cmd.InOrStdin())
				}
				if err != nil {
					return err
				}
				return flows.SetSecret(f.ID, args[1], strings.TrimRight(strings.TrimPrefix(string(value), byteOrderMark), "\r\n"))
			})
		},
	}
}
