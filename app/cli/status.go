package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
)

func (c *cli) status() *cobra.Command {
	return listing("status", "Say whether the app runs and what is connected", "one JSON object", func(cmd *cobra.Command, asJSON bool) error {
		reply, err := c.sendToRunning(bridge.Command{Do: bridge.CommandStatus})
		s := reply.Status
		if errors.Is(err, errNotRunning) {
			s = bridge.Status{Version: bridge.Version, Home: string(c.home), Browsers: []string{}, Clients: []string{}, Problems: []string{}}
		}
		out := cmd.OutOrStdout()
		if asJSON {
			return errors.Join(err, json.NewEncoder(out).Encode(s))
		} else if err != nil {
			return err
		}
		fmt.Fprintf(out, "Access:    %s\nEndpoint:  %s\nBrowsers:  %s\nClients:   %s\nTasks:     %d live, %d actions running, %d prompts waiting\n",
			accessWords(s), s.Endpoint,
			cmp.Or(strings.Join(s.Browsers, "; "), "none"), cmp.Or(strings.Join(s.Clients, "; "), "none"), s.Tasks, s.Working, s.Waiting)
		for _, problem := range s.Problems {
			fmt.Fprintln(out, "Problem:  ", problem)
		}
		return nil
	})
}

func accessWords(s bridge.Status) string {
	switch {
	case !s.Access:
		return "off"
	case s.Paused:
		return "on, but all agents are paused"
	}
	return "on"
}

func (c *cli) raise() error {
	_, err := c.sendToStarting(bridge.Command{Do: bridge.CommandRaise, Version: bridge.Version})
	return err
}
