package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func (c *cli) assistant() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "assistant",
		Short: "Print a one-time link to the assistant; the running app asks you to confirm",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			reply, err := c.sendToRunning(bridge.Command{Do: bridge.CommandAssistantLink})
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), reply.Link)
			}
			return err
		},
	}
	cmd.AddCommand(c.assistantModel())
	return cmd
}

func (c *cli) assistantModel() *cobra.Command {
	var keyOnStdin, none bool
	cmd := &cobra.Command{
		Use:   "model [URL [NAME]]",
		Short: "Show the assistant's model, or set it to one at an OpenAI-compatible address",
		Args:  cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			args = append(args, "", "")
			choice := assistant.Choice{URL: args[0], Name: args[1]}
			if none && choice.URL != "" || keyOnStdin && choice.URL == "" {
				return errors.New("--key-stdin needs a URL, and --none takes none")
			}
			if keyOnStdin {
				key, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), 64<<10))
				if err != nil {
					return err
				}
				choice.Key = strings.TrimPrefix(string(key), byteOrderMark)
			}
			if none || choice.URL != "" {
				if _, err := c.sendToRunning(bridge.Command{Do: bridge.CommandAssistantModel, Model: choice}); err != nil {
					return err
				}
			}
			return c.withStore(func(s *store.Store) error { return printAssistantModel(cmd.OutOrStdout(), s) })
		},
	}
	cmd.Flags().BoolVar(&keyOnStdin, "key-stdin", false, "read the server's API key from stdin, and keep it in the keyring")
	cmd.Flags().BoolVar(&none, "none", false, "use no model, and forget its key")
	return cmd
}

func printAssistantModel(out io.Writer, s *store.Store) error {
	settings, err := s.Settings()
	switch m := settings.AssistantModel; {
	case err != nil:
	case m.URL == "":
		_, err = fmt.Fprintln(out, "No model is set. The assistant takes direct commands.")
	default:
		_, err = fmt.Fprintf(out, "%q at %s, %s\n", m.Name, m.URL, map[bool]string{true: "with a key", false: "with no key"}[m.HasKey])
	}
	return err
}
