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
