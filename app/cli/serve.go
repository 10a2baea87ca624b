package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tabwarden/tabwarden/app/away"
	"github.com/tabwarden/tabwarden/bridge"
)

func (c *cli) serve() *cobra.Command {
	var options bridge.Options
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run without a window, with access on, asking on stdin and stdout",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			screen := cmd.ErrOrStderr()
			switch options.Mode {
			case bridge.ModeJSON:
				options.Prompter = newJSONPrompter(cmd.InOrStdin(), cmd.OutOrStdout())
			case bridge.ModeTerminal:
				if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
					return errors.New("--prompt terminal needs a real terminal; a program that shows its own dialog uses --prompt json")
				}
				prompter := newTerminalPrompter(cmd.InOrStdin(), cmd.OutOrStdout(), screen)
				options.Prompter, screen = prompter, &prompter.log
			default:
				return fmt.Errorf("--prompt is terminal or json, not %q", options.Mode)
			}
			signal.Ignore(syscall.SIGPIPE) // a prompter that went away denies; it does not take the app with it
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			options.Home, options.Quit = c.home, stop
			c.keepLog(screen)
			app, err := bridge.Start(options)
			if err != nil {
				return err
			}
			defer app.Close()
			away.Watch(ctx, app.UserLeft) // until ctx ends
			return nil
		},
	}
	cmd.Flags().StringVar((*string)(&options.Mode), "prompt", string(bridge.ModeTerminal), "how to ask: terminal or json")
	addAppFlags(cmd, &options)
	return cmd
}
