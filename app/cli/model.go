package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

const megabyte = 1_000_000

const pullHelp = `Fetches a model or a runtime. Each runs on this machine, and then needs no network.

For searching tabs and documents by meaning:
  multilingual  the default, for 50 languages (%d MB)
  english       twice as fast (%d MB)
  FOLDER        a copy of either, or another BERT model of sentence-transformers

For the assistant:
  chat          its own model, Qwen3 1.7B (%d MB)
  chat FILE     a GGUF file of up to 2 GiB: a path, or OWNER/REPOSITORY/FILE.gguf on Hugging Face
  python        Python with NumPy (%d MB)

A download that was cut goes on from where it stopped. It goes through the system's proxy, if there is one.
"tabwarden model mirror" names another server to take it from.`

func (c *cli) model() *cobra.Command {
	cmd := &cobra.Command{Use: "model", Short: "Fetch or delete the models for search and for the assistant", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(c.modelPull(), c.modelStatus(), c.modelRemove(), c.modelMirror())
	return cmd
}

func (c *cli) modelPull() *cobra.Command {
	return &cobra.Command{
		Use:   "pull [multilingual | english | FOLDER | chat [FILE] | python]",
		Short: "Download a model or Python, or copy a model from this machine",
		Long: fmt.Sprintf(pullHelp, model.Multilingual().Size()/megabyte, model.English().Size()/megabyte,
			assistant.DefaultModelSize()/megabyte, assistant.Python().Size()/megabyte),
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			wanted := append(args, "multilingual")[0]
			switch {
			case wanted == "chat":
				return c.pullChatModel(cmd, append(args, "")[1])
			case len(args) > 1:
				return errors.New(`only "chat" takes a file after it`)
			case wanted == "python":
				return c.pullPython(cmd)
			}
			if err := c.pullModel(cmd, wanted); err != nil {
				return err
			}
			c.printModel(cmd)
			return nil
		},
	}
}

func (c *cli) modelStatus() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Say which models are installed, and check their files", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(model.In(c.home.Model()).Check(), c.parts().CheckModel()); err != nil {
				return err
			}
			c.printModel(cmd)
			if c.parts().Model().Name != "" {
				c.printChatModel(cmd)
			}
			return nil
		},
	}
}

func (c *cli) modelRemove() *cobra.Command {
	return &cobra.Command{
		Use:       "remove [chat]",
		Short:     "Delete the model for search, or the assistant's own",
		ValidArgs: []string{"chat"},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			remove, report := model.In(c.home.Model()).Remove, c.printModel
			if len(args) > 0 {
				remove, report = c.parts().RemoveModel, c.printChatModel
			}
			if err := remove(); err != nil {
				return err
			}
			report(cmd)
			return nil
		},
	}
}

func (c *cli) pullModel(cmd *cobra.Command, wanted string) error {
	m := model.In(c.home.Model())
	for name, source := range map[string]model.Source{"multilingual": model.Multilingual(), "english": model.English()} {
		if wanted == name || wanted == source.Name {
			progress, end := progressOn(cmd.ErrOrStderr())
			defer end()
			return m.PullFrom(cmd.Context(), c.parts().HubMirror(), source, progress)
		}
	}
	if info, err := os.Stat(wanted); err != nil || !info.IsDir() {
		return fmt.Errorf("%q is not multilingual, english or a folder", wanted)
	}
	return m.Import(cmd.Context(), wanted)
}

func (c *cli) printModel(cmd *cobra.Command) {
	if info := model.In(c.home.Model()).Info(); info.Name != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "Search by meaning is on, with %s (%d MB).\n", info.Name, info.Size/megabyte)
	} else {
		fmt.Fprintln(cmd.OutOrStdout(), `Tabs are searched by keywords only. "tabwarden model pull" turns on search by meaning.`)
	}
}

// progressOn redraws one line on a terminal, and writes a line for each tenth anywhere else.
func progressOn(out io.Writer) (progress model.Progress, end func()) {
	format, steps, shown := "Downloaded %d of %d MB\n", int64(10), int64(-1)
	file, _ := out.(*os.File)
	redraws := file != nil && term.IsTerminal(int(file.Fd()))
	if redraws {
		format, steps = "\rDownloaded %d of %d MB", 500
	}
	progress = func(done, total int64) {
		if step := done * steps / total; step > shown {
			shown = step
			fmt.Fprintf(out, format, done/megabyte, total/megabyte)
		}
	}
	return progress, func() {
		if redraws && shown >= 0 {
			fmt.Fprintln(out)
		}
	}
}
