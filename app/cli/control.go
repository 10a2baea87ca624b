package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
)

func (c *cli) stop() *cobra.Command {
	return c.control(bridge.CommandStop, "Cancel what runs and end all tasks; the app keeps running",
		"Stopped. All tasks have ended.")
}

func (c *cli) pause() *cobra.Command {
	return c.control(bridge.CommandPause, "Hold every agent's calls, and keep their tasks",
		`Paused. Calls wait until you resume, in the app or with "tabwarden resume".`)
}

func (c *cli) resume() *cobra.Command {
	return c.control(bridge.CommandResume, "Let paused agents go on; the app asks you to confirm", "No agent is paused now.")
}

// control returns a command that has the running app do the thing of the same name, and then prints done.
func (c *cli) control(name, short, done string) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := c.sendToRunning(bridge.Command{Do: name})
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), done)
			}
			return err
		},
	}
}
