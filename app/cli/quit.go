package cli

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
)

func (c *cli) quit() *cobra.Command {
	return &cobra.Command{
		Use: "quit", Short: "Quit the app, if it is running", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return c.quitApp() },
	}
}

// quitApp returns once the home is free. The app may go before it answers, so only the lock tells.
func (c *cli) quitApp() error {
	if _, err := os.Stat(string(c.home)); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	asking := make(chan struct{}, 1) // holds a token while a request is out, which an app that hangs never answers
	for deadline := time.Now().Add(startDeadline); time.Now().Before(deadline); time.Sleep(startPoll) {
		unlock, err := c.home.Lock()
		if err == nil {
			unlock()
		}
		if !errors.Is(err, home.ErrRunning) {
			return err
		}
		select {
		case asking <- struct{}{}:
			go func() {
				_, _ = bridge.Send(c.home, bridge.Command{Do: bridge.CommandQuit})
				<-asking
			}()
		default:
		}
	}
	return fmt.Errorf("the app did not quit within %v; quit it from its window or tray icon, or end its process", startDeadline)
}
