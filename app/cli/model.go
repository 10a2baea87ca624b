package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tabwarden/tabwarden/bridge/search/model"
)

const megabyte = 1_000_000

func (c *cli) model() *cobra.Command {
	cmd := &cobra.Command{Use: "model", Short: "Turn searching your tabs by meaning on or off", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(&cobra.Command{
		Use:   "pull [multilingual | english | FOLDER]",
		Short: "Download a model from Hugging Face, or copy it from a folder",
		Long: fmt.Sprintf("Turns search by meaning on. The model runs on this machine.\n\n"+
			"  multilingual  the default, for 50 languages (%d MB)\n  english       twice as fast (%d MB)\n  FOLDER        a copy of either, or another BERT model of sentence-transformers\n\n"+
			"A download that was cut goes on from where it stopped. HF_ENDPOINT names a mirror.",
			model.Multilingual().Size()/megabyte, model.English().Size()/megabyte),
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.pullModel(cmd, append(args, "multilingual")[0]); err != nil {
				return err
			}
			c.printModel(cmd)
			return nil
		},
	}, &cobra.Command{
		Use: "status", Short: "Say which model is installed, and check its files", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := model.In(c.home.Model()).Check(); err != nil {
				return err
			}
			c.printModel(cmd)
			return nil
		},
	}, &cobra.Command{
		Use: "remove", Short: "Delete the model, and search by keywords only", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := model.In(c.home.Model()).Remove(); err != nil {
				return err
			}
			c.printModel(cmd)
			return nil
		},
	})
	return cmd
}

func (c *cli) pullModel(cmd *cobra.Command, wanted string) error {
	m := model.In(c.home.Model())
	for name, source := range map[string]model.Source{"multilingual": model.Multilingual(), "english": model.English()} {
		if wanted == name || wanted == source.Name {
			progress, end := progressOn(cmd.ErrOrStderr())
			defer end()
			return m.Pull(cmd.Context(), source, progress)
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
