package cli

import (
	"bufio"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// listing makes a command that prints for people, or with --json for programs.
func listing(use, short, jsonShape string, run func(cmd *cobra.Command, asJSON bool) error) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return run(cmd, asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print "+jsonShape)
	return cmd
}

func (c *cli) activity() *cobra.Command {
	var filter store.Filter
	var since, until string
	cmd := listing("activity", "Print the log of what was asked and done, oldest first", "one JSON object a line", func(cmd *cobra.Command, asJSON bool) error {
		if filter.Site != "" {
			address, err := consent.ParseAddress(filter.Site)
			if err != nil {
				return err
			}
			filter.Site = address.Origin
		}
		var err error
		if filter.Since, filter.Before, err = store.Days(since, until); err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		err = c.withStore(func(s *store.Store) error {
			if asJSON {
				return s.ExportJSONLines(cmd.Context(), out, filter)
			}
			return s.Each(cmd.Context(), filter, func(e consent.Entry) error {
				_, err := fmt.Fprintf(out, "%s  %-7s  %-15s  %s  %s  %s\n", e.Time.Format(time.DateTime), e.Decision, e.Outcome, e.Client, e.Site, e.Action)
				return err
			})
		})
		return errors.Join(err, out.Flush())
	})
	cmd.Flags().StringVar(&filter.Client, "client", "", "only the client with this `name`")
	cmd.Flags().StringVar(&filter.Site, "site", "", "only the site at this `address`")
	cmd.Flags().StringVar(&filter.Outcome, "outcome", "", "only this outcome: ok, or a `code` such as denied")
	cmd.Flags().StringVar(&filter.Text, "search", "", "only entries with all of these `words`, in any letter case")
	cmd.Flags().StringVar(&since, "since", "", "only from this `day` on, such as 2026-03-01")
	cmd.Flags().StringVar(&until, "until", "", "only up to and including this `day`")
	cmd.Flags().BoolVar(&filter.RiskyOnly, "risky", false, "only risky actions")
	return cmd
}
