package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge/assistant"
)

// What "tabwarden model" does for the assistant.

func (c *cli) parts() assistant.PartsStore { return assistant.PartsIn(c.home.AssistantParts()) }

func (c *cli) pullChatModel(cmd *cobra.Command, source string) error {
	progress, end := progressOn(cmd.ErrOrStderr())
	err := c.parts().PullModel(cmd.Context(), source, progress)
	end()
	if err == nil {
		c.printChatModel(cmd)
	}
	return err
}

func (c *cli) pullPython(cmd *cobra.Command) error {
	progress, end := progressOn(cmd.ErrOrStderr())
	err := c.parts().PullRuntime(cmd.Context(), assistant.Python(), progress)
	end()
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "The assistant can run Python.")
	}
	return err
}

func (c *cli) printChatModel(cmd *cobra.Command) {
	if model := c.parts().Model(); model.Name != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "The assistant can run %s in your browser (%d MB).\n", model.Name, model.Size/megabyte)
	} else {
		fmt.Fprintln(cmd.OutOrStdout(), `The assistant has no model of its own. "tabwarden model pull chat" fetches one.`)
	}
}

func (c *cli) modelMirror() *cobra.Command {
	return &cobra.Command{
		Use:   "mirror [URL | FOLDER | none]",
		Short: "Show or set where the assistant's runtimes are taken from",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, mirror := range args {
				if mirror == "none" {
					mirror = ""
				}
				if err := c.parts().SetMirror(mirror); err != nil {
					return err
				}
			}
			source := c.parts().Mirror()
			if source == "" {
				source = "their makers' servers"
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "The assistant's runtimes are taken from %s.\n", source)
			return err
		},
	}
}
