package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

const loadUnpacked = `Registered the relay with: %s

Now add the extension, once for each profile:
  1. Open chrome://extensions and switch on "Developer mode".
  2. Press "Load unpacked" and choose this folder:
     %s
  3. Pin it, to keep Pause and Stop in reach: press the puzzle piece in the toolbar, then the pin beside Tabwarden.
`

func (c *cli) install() *cobra.Command {
	return targeted("install", "Register the relay with your browsers and unpack the extension", func(cmd *cobra.Command, target setup.Target) error {
		names, err := setup.Install(c.home, target)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), loadUnpacked, strings.Join(names, ", "), c.home.Extension())
		browsers, err := setup.Browsers(c.home)
		for _, finding := range doctor.Policies(browsers, false) {
			fmt.Fprintln(cmd.OutOrStdout())
			printFinding(cmd.OutOrStdout(), finding)
		}
		return err
	})
}

func (c *cli) uninstall() *cobra.Command {
	var deleteData bool
	cmd := targeted("uninstall", "Remove all that Tabwarden registered, and ask about its data", func(cmd *cobra.Command, target setup.Target) error {
		if deleteData && target != (setup.Target{}) {
			return errors.New("--delete-data is for a whole uninstall, not for one browser")
		}
		if err := c.unregister(cmd, target); err != nil || target != (setup.Target{}) {
			return err
		}
		return c.offerToDelete(cmd, deleteData)
	})
	cmd.Flags().BoolVar(&deleteData, "delete-data", false, "also quit the app and delete settings, tokens, flows, backups and the log, without asking")
	return cmd
}

// unregister goes on past a failure, so that as little as possible is left behind.
func (c *cli) unregister(cmd *cobra.Command, target setup.Target) error {
	out := cmd.OutOrStdout()
	names, err := setup.Uninstall(c.home, target)
	if len(names) > 0 {
		fmt.Fprintf(out, "Removed the relay from: %s\nRemove the extension at chrome://extensions.\n", strings.Join(names, ", "))
	}
	count := len(names)
	if target == (setup.Target{}) {
		clients, clientsErr := c.disconnect(cmd, func(setup.App) bool { return true })
		atLogin, loginErr := setup.StartsAtLogin(c.home), setup.RemoveLoginItem(c.home)
		if count += clients; atLogin && loginErr == nil {
			count++
			fmt.Fprintln(out, "Removed the login item.")
		}
		err = errors.Join(err, clientsErr, loginErr)
	}
	if count == 0 && err == nil {
		fmt.Fprintln(out, "Nothing was registered.")
	}
	return err
}

func (c *cli) offerToDelete(cmd *cobra.Command, agreed bool) error {
	data := c.home.Data()
	if len(data) == 0 {
		return nil
	}
	if !agreed && atTerminal() {
		cmd.PrintErrf("Your settings, clients, flows, backups and log are in:\n  %s\n", strings.Join(data, "\n  "))
		agreed = agrees(cmd, "Quit the app and delete them, and the tokens in your keyring? This cannot be undone.")
	}
	if !agreed {
		fmt.Fprintf(cmd.OutOrStdout(), "Your data stays in %s. --delete-data deletes it.\n", c.home)
		return nil
	}
	if err := c.quitApp(); err != nil {
		return err
	}
	if err := bridge.DeleteData(c.home); err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "Deleted your data. Files that tools saved stay.")
	return nil
}

func targeted(use, short string, run func(*cobra.Command, setup.Target) error) *cobra.Command {
	var target setup.Target
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return run(cmd, target) },
	}
	cmd.Flags().StringVar(&target.Browser, "browser", "", "only this browser: chrome, chromium, edge, brave or vivaldi")
	cmd.Flags().StringVar(&target.UserDataDir, "user-data-dir", "", "only the browser that is started with this `folder`")
	return cmd
}
