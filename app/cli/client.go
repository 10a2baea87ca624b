package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func (c *cli) client() *cobra.Command {
	cmd := &cobra.Command{
		Use: "client", Short: "Connect, list and remove AI clients", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(c.clientConnect(), c.clientDisconnect(), c.clientAdd(), c.clientList(), c.clientRemove())
	return cmd
}

// changeClients is [cli.change] for the list of clients.
func (c *cli) changeClients(command bridge.Command, offline func(pairing.Book) (pairing.Token, error)) (pairing.Token, error) {
	reply, err := c.change(command, func(s *store.Store) (reply bridge.Reply, err error) {
		reply.Token, err = offline(pairing.Book{Store: s})
		return reply, err
	})
	return reply.Token, err
}

func (c *cli) clientAdd() *cobra.Command {
	var origin string
	cmd := &cobra.Command{
		Use:   "add NAME",
		Short: "Connect a client by hand, and print its token; a running app asks you to confirm",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			token, err := c.changeClients(bridge.Command{Do: bridge.CommandAddClient, Name: args[0], Origin: origin},
				func(book pairing.Book) (pairing.Token, error) { return book.Add(args[0], origin) })
			if err != nil {
				return err
			}
			if token.Warning != "" {
				cmd.PrintErrln(token.Warning)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), token.Value)
			return err
		},
	}
	cmd.Flags().StringVar(&origin, "origin", "", "`URL` of a client that is a web page; its origin is allowed to call")
	return cmd
}

func (c *cli) clientRemove() *cobra.Command {
	return &cobra.Command{
		Use:   "remove NAME",
		Short: "Revoke a client's token and grants",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var client store.Client
			_ = c.withStore(func(s *store.Store) (err error) { // revoking reports what is wrong
				client, err = pairing.Book{Store: s}.Find(args[0])
				return err
			})
			if err := c.revoke(args[0]); err != nil {
				return err
			}
			return c.offerToRemoveEntries(cmd, client)
		},
	}
}

func (c *cli) revoke(name string) error {
	_, err := c.changeClients(bridge.Command{Do: bridge.CommandRemoveClient, Name: name},
		func(book pairing.Book) (none pairing.Token, err error) {
			client, err := book.Find(name)
			if err != nil {
				return none, err
			}
			return none, book.Remove(client)
		})
	return err
}

// offerToRemoveEntries asks at a terminal about a revoked client's entries, and elsewhere says how to remove them.
func (c *cli) offerToRemoveEntries(cmd *cobra.Command, client store.Client) error {
	entries, _ := setup.EntriesOf(c.home, client.Name, client.PairedAs) // the client is revoked all the same
	var failures error
	for _, entry := range entries {
		cmd.PrintErrf("%s still has an entry for Tabwarden in %s.\n", entry.App.Name, entry.App.Config)
		if !atTerminal() || !agrees(cmd, "Remove that entry?") {
			cmd.PrintErrf("\"tabwarden client disconnect %s\" removes it.\n", entry.App.ID)
			continue
		}
		failures = errors.Join(failures, entry.Disconnect(c.home))
	}
	return failures
}

func (c *cli) clientList() *cobra.Command {
	return listing("list", "List the connected clients", "one JSON object a line", func(cmd *cobra.Command, asJSON bool) error {
		return c.withStore(func(s *store.Store) error {
			clients, err := s.Clients()
			if len(clients) == 0 && err == nil && !asJSON {
				cmd.PrintErrln(`No client is connected. Use "tabwarden client connect APP", or "tabwarden client add NAME".`)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, client := range clients {
				switch {
				case asJSON:
					err = errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(client))
				case client.LastSeen.IsZero():
					fmt.Fprintf(table, "%s\tnever seen\t%s\n", client.Name, client.Origin)
				default:
					fmt.Fprintf(table, "%s\tlast seen %s\t%s\n", client.Name, client.LastSeen.Format(time.DateTime), client.Origin)
				}
			}
			return errors.Join(err, table.Flush())
		})
	})
}
