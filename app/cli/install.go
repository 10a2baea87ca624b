package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge/setup"
)

const loadUnpacked = `Registered the relay with: %s

Now add the extension, once for each profile:
  1. Open chrome://extensions and switch on "Developer mode".
  2. Press "Load unpacked" and choose this folder:
     %s
`

func (c *cli) install() *cobra.Command {
	return targeted("install", "Register the relay with your browsers and unpack the extension", func(target setup.Target) (string, error) {
		names, err := setup.Install(c.home, target)
		return fmt.Sprintf(loadUnpacked, strings.Join(names, ", "), c.home.Extension()), err
	})
}

func (c *cli) uninstall() *cobra.Command {
	return targeted("uninstall", "Undo install; settings, clients and the log stay", func(target setup.Target) (string, error) {
		names, err := setup.Uninstall(c.home, target)
		if len(names) == 0 {
			return "Nothing was registered.\n", err
		}
		return fmt.Sprintf("Removed the relay from: %s\nRemove the extension at chrome://extensions.\n", strings.Join(names, ", ")), err
	})
}

func targeted(use, short string, run func(setup.Target) (report string, err error)) *cobra.Command {
	var target setup.Target
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := run(target)
			if err == nil {
				fmt.Fprint(cmd.OutOrStdout(), report)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&target.Browser, "browser", "", "only this browser: chrome, chromium, edge, brave or vivaldi")
	cmd.Flags().StringVar(&target.UserDataDir, "user-data-dir", "", "only the browser that is started with this `folder`")
	return cmd
}
