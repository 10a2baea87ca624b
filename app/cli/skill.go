package cli

import (
	_ "embed" // for the skill's text
	"io"

	"github.com/spf13/cobra"
)

//go:embed skill.md
var skillText string

func skill() *cobra.Command {
	return &cobra.Command{
		Use:   "skill",
		Short: `Print an Agent Skill that teaches a coding agent "tabwarden call"`,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), skillText)
			return err
		},
	}
}
