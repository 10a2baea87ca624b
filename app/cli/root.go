// Package cli is Tabwarden's command line.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// PowerShell and .NET put a byteOrderMark before what they pipe.
const byteOrderMark = "\uFEFF"

// A cli holds what all commands share.
type cli struct {
	home home.Dir
}

// New returns the root command. With no subcommand it calls tray, which returns [home.ErrRunning] on a second start.
func New(tray func(bridge.Options) error) *cobra.Command {
	c := &cli{}
	var homeFlag string
	var options bridge.Options
	root := &cobra.Command{
		Use:           "tabwarden",
		Short:         "Let an AI client work in the Chrome you are signed in to, and be asked first",
		Long:          "Tabwarden lets an AI client work in the Chrome you are signed in to, and asks you first.\nWith no command it starts the tray app.",
		Version:       bridge.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			c.home, err = home.Find(homeFlag)
			options.Home = c.home
			return err
		},
		RunE: func(*cobra.Command, []string) error {
			c.keepLog(os.Stderr)
			err := tray(options)
			if errors.Is(err, home.ErrRunning) {
				return c.raise()
			}
			return err
		},
	}
	root.PersistentFlags().StringVar(&homeFlag, "home", "", "`folder` for all of Tabwarden's files (default $TABWARDEN_HOME, else your user's data folder)")
	root.CompletionOptions.HiddenDefaultCmd = true
	cobra.MousetrapHelpText = "" // on Windows, a double click is the usual way to start the tray app
	root.AddCommand(c.doctor(), c.quit())
	addAppFlags(root, &options)
	root.AddCommand(c.serve(), c.stdio(), c.call(), skill(), c.install(), c.uninstall(), c.client(), c.activity(), c.status(), version())
	root.AddCommand(c.stop(), c.pause(), c.resume())
	root.AddCommand(c.assistant(), c.flow())
	root.AddCommand(c.model())
	return root
}

func addAppFlags(cmd *cobra.Command, options *bridge.Options) {
	cmd.Flags().IntVar(&options.Port, "port", bridge.DefaultPort, "loopback port of the MCP endpoint")
	cmd.Flags().StringVar(&options.BrowserURL, "browser-url", "", "attach to the debugging port at this `address`, such as http://127.0.0.1:9222, or of this user data folder")
}

func version() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "tabwarden", bridge.Version) },
	}
}

// withStore lends the home's database. Reading it is safe while the app runs.
func (c *cli) withStore(use func(*store.Store) error) error {
	if err := c.home.Create(); err != nil {
		return err
	}
	s, err := store.Open(c.home.Database())
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}
