package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
)

const mirrorExample = `  tabwarden model mirror --hugging-face https://mirror.example.com
  tabwarden model mirror /media/stick/runtimes
  tabwarden model mirror --hugging-face none`

func (c *cli) modelMirror() *cobra.Command {
	var ofHub bool
	cmd := &cobra.Command{
		Use:     "mirror [URL | FOLDER | none]",
		Short:   "Show or set where the assistant's runtimes, or the models, are taken from",
		Example: mirrorExample,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, describe := c.parts().SetMirror, c.runtimesSource
			if ofHub {
				set, describe = c.parts().SetHubMirror, c.modelsSource
			}
			for _, mirror := range args {
				if mirror == "none" {
					mirror = ""
				}
				if err := set(mirror); err != nil {
					return err
				}
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), describe())
			return err
		},
	}
	cmd.Flags().BoolVar(&ofHub, "hugging-face", false, "the mirror of Hugging Face, for the models, and not that of the runtimes")
	return cmd
}

func (c *cli) runtimesSource() string {
	return fmt.Sprintf("The assistant's runtimes are taken from %s.", cmp.Or(c.parts().Mirror(), "their makers' servers"))
}

func (c *cli) modelsSource() string { return fmt.Sprintf("Models are taken from %s.", c.parts().Hub()) }
