package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/app/cli/internal/detach"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/server"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/stdio"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func (c *cli) stdio() *cobra.Command {
	var name, vocabulary string
	var port int
	cmd := &cobra.Command{
		Use:   "stdio",
		Short: "Speak MCP on stdin and stdout, starting the app if it is not running",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			roles := map[string]string{"tabwarden": native.RoleStdio, "compact": native.RoleCompact, "devtools": native.RoleDevTools}
			role := roles[vocabulary]
			if role == "" {
				return fmt.Errorf("--tools is tabwarden, compact or devtools, not %q", vocabulary)
			}
			setup.JoinSession(c.home)
			return stdio.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), func() (*native.Conn, error) {
				token, err := c.token(name) // read anew each time, since the user may have rotated it
				if errors.Is(err, pairing.ErrRevoked) {
					return nil, errors.New(server.RevokedRefusal)
				}
				if err != nil {
					return nil, err
				}
				return c.dialOrStart(native.Greeting{Role: role, Token: token}, port)
			})
		},
	}
	cmd.Flags().StringVar(&name, "client", "", "`name` of the connected client whose token is in the keyring; $TABWARDEN_TOKEN comes first")
	cmd.Flags().StringVar(&vocabulary, "tools", "tabwarden", "which tools to offer: tabwarden, compact for the same in fewer tokens, or devtools for those of chrome-devtools-mcp")
	cmd.Flags().IntVar(&port, "port", bridge.DefaultPort, "port for the app, if this has to start it")
	return cmd
}

func (c *cli) token(name string) (token string, err error) {
	if token = strings.TrimSpace(os.Getenv("TABWARDEN_TOKEN")); token != "" || name == "" {
		return token, nil
	}
	err = c.withStore(func(s *store.Store) error {
		token, err = pairing.Book{Store: s}.Token(name)
		return err
	})
	return token, err
}

func (c *cli) dialOrStart(greeting native.Greeting, port int) (*native.Conn, error) {
	conn, err := native.Dial(c.home, greeting)
	if !errors.Is(err, native.ErrNotRunning) {
		return conn, err
	}
	failed, err := c.startApp(port)
	if err != nil {
		return nil, fmt.Errorf("cannot start the app: %w", err)
	}
	deadline := time.After(startDeadline)
	for {
		if conn, err := native.Dial(c.home, greeting); !errors.Is(err, native.ErrNotRunning) {
			return conn, err
		}
		select {
		case <-failed:
			log, _ := os.ReadFile(c.home.StartLog())
			lines := strings.Split(strings.TrimSpace(string(log)), "\n")
			return nil, fmt.Errorf("the app is not running and cannot start: %s", strings.TrimPrefix(lines[len(lines)-1], "tabwarden: "))
		case <-deadline:
			return nil, fmt.Errorf("the app did not start within %v; see %s", startDeadline, c.home.Log())
		case <-time.After(startPoll):
		}
	}
}

// startApp starts the tray app so that it outlives this process. The channel closes if the app fails.
func (c *cli) startApp(port int) (failed <-chan struct{}, err error) {
	self, err := os.Executable()
	if err := errors.Join(err, c.home.Create()); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(c.home.StartLog(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	app, err := detach.Start(log, self, "--home", string(c.home), "--port", strconv.Itoa(port))
	if err != nil {
		return nil, err
	}
	ended := make(chan struct{})
	go func() {
		if app.Wait() != nil {
			close(ended)
		}
	}()
	return ended, nil
}
