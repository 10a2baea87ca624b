package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

type connectFlags struct {
	config, name         string
	port                 int
	replace, dryRun, yes bool
}

func appIDs() (ids []string) {
	for _, app := range append(setup.Apps(), setup.PasteOnlyApps()...) {
		ids = append(ids, app.ID)
	}
	return ids
}

func (c *cli) clientConnect() *cobra.Command {
	var f connectFlags
	cmd := &cobra.Command{
		Use:   "connect APP",
		Short: "Connect a client, by adding Tabwarden to its configuration",
		Long: "Gives a client a token and adds Tabwarden to its configuration, after showing the change and keeping a backup.\n" +
			"APP is one of " + strings.Join(appIDs(), ", ") + ".\n" +
			"For cherry-studio it prints a snippet to paste, and \"other\" does that for any client.",
		Args: cobra.MaximumNArgs(1), ValidArgs: append(appIDs(), "other"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("name a client: %s, or other", strings.Join(appIDs(), ", "))
			}
			if args[0] == "other" {
				return c.printSnippet(cmd, f.name, f)
			}
			for _, app := range setup.PasteOnlyApps() {
				if app.IsCalled(args[0]) {
					return c.printSnippet(cmd, app.Name, f)
				}
			}
			return c.connect(cmd, args[0], f)
		},
	}
	cmd.Flags().StringVar(&f.config, "config", "", "the client's configuration `file`, if it is not in the usual place")
	cmd.Flags().StringVar(&f.name, "name", "Other client", "with other: the `name` to connect it under")
	cmd.Flags().IntVar(&f.port, "port", bridge.DefaultPort, "port for the app, if the client has to start it")
	cmd.Flags().BoolVar(&f.replace, "replace-mcp-chrome", false, "take mcp-chrome's entry out")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "only show the change")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "ask nothing at the terminal")
	return cmd
}

func (c *cli) printSnippet(cmd *cobra.Command, name string, f connectFlags) error {
	if f.dryRun {
		return errors.New("this prints a snippet, which needs a token, so it has no --dry-run")
	}
	snippet, err := bridge.Snippet(bridge.LaunchOf(c.home, f.port), name, c.renewToken(cmd))
	if snippet != "" && atTerminal() {
		cmd.PrintErrln("Paste this into the client's MCP settings:")
	}
	fmt.Fprint(cmd.OutOrStdout(), snippet)
	return err
}

func (c *cli) renewToken(cmd *cobra.Command) func(name string) (pairing.Token, error) {
	return func(name string) (pairing.Token, error) {
		if _, err := bridge.Send(c.home, bridge.Command{Do: bridge.CommandStatus}); err == nil {
			cmd.PrintErrln("The running app asks you to confirm this.")
		}
		return c.changeClients(bridge.Command{Do: bridge.CommandConnectClient, Name: name},
			func(book pairing.Book) (pairing.Token, error) { return book.Renew(name) })
	}
}

func (c *cli) connect(cmd *cobra.Command, name string, f connectFlags) error {
	app, err := setup.FindApp(name)
	if err == nil && f.config != "" {
		app.Config, err = filepath.Abs(f.config)
	}
	if err != nil {
		return err
	}
	connection, ask := bridge.Propose(bridge.LaunchOf(c.home, f.port), app), atTerminal() && !f.yes && !f.dryRun
	change, err := connection.Plan()
	if err != nil {
		return err
	}
	if len(change.MCPChrome) > 0 {
		connection.ReplaceMCPChrome = f.replace || ask && agrees(cmd, fmt.Sprintf("Replace mcp-chrome's entry %q?", change.MCPChrome))
		if !connection.ReplaceMCPChrome {
			cmd.PrintErrf("mcp-chrome's entry %q stays, so the client will see each tool twice. --replace-mcp-chrome takes it out.\n", change.MCPChrome)
		}
		if change, err = connection.Plan(); err != nil {
			return err
		}
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "In %s:\n%s", app.Config, cmp.Or(change.Diff, "No line changes.\n"))
	if f.dryRun {
		return nil
	} else if ask && change.Diff != "" && !agrees(cmd, "Make this change?") {
		return errors.New("nothing was changed")
	}
	written, err := bridge.Connect(connection, c.renewToken(cmd))
	if err != nil {
		return err
	}
	if written.Backup != "" {
		fmt.Fprintln(out, "The file as it was is kept in", written.Backup)
	}
	if written.TokenInFile {
		fmt.Fprintln(out, "The keyring is locked or missing, so the token is in the file, which only you can now read.")
	}
	fmt.Fprintf(out, "%s is set up. Restart it if it is running.\n", app.Name)
	return nil
}

func (c *cli) clientDisconnect() *cobra.Command {
	return &cobra.Command{
		Use:   "disconnect APP",
		Short: "Take Tabwarden out of a client's configuration; \"client remove\" revokes its token",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			app, err := setup.FindApp(args[0])
			if err != nil {
				return err
			}
			count, err := c.disconnect(cmd, func(other setup.App) bool { return other.ID == app.ID })
			if count == 0 && err == nil {
				return fmt.Errorf("%s was not connected from this home", app.Name)
			}
			return err
		},
	}
}

// disconnect goes on past a file that it cannot edit.
func (c *cli) disconnect(cmd *cobra.Command, picks func(setup.App) bool) (count int, err error) {
	connections, err := setup.Connections(c.home)
	for _, connection := range connections {
		if !picks(connection.App) {
			continue
		}
		count++
		if failure := connection.Disconnect(c.home); failure != nil {
			err = errors.Join(err, failure)
		} else if connection.Command != "" {
			fmt.Fprintf(cmd.OutOrStdout(), "Removed the entry from %s: %s\n", connection.App.Name, connection.App.Config)
		}
	}
	return count, err
}
