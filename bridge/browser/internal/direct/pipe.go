package direct

import (
	"cmp"
	"context"
	"os"
	"os/exec"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
)

// connectPipe replaces the pipe that chromedp made for a browser with a new one, and returns this process's end of it.
// That is needed because chromedp gives no access to its own pipe. The command has not been started yet.
func connectPipe(cmd *exec.Cmd) (*chromedp.PipeConn, error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	browserIn, toBrowser, inErr := os.Pipe()
	fromBrowser, browserOut, outErr := os.Pipe()
	conn := chromedp.NewPipeConn(fromBrowser, toBrowser)
	browserEnds := chromedp.NewPipeConn(browserIn, browserOut)
	if err := cmp.Or(inErr, outErr); err != nil {
		_ = browserEnds.Close()
		return conn, err
	}
	toChromedp, err := swapPipe(cmd, browserIn, browserOut)
	if err != nil {
		_ = browserEnds.Close()
		return conn, err
	}
	go relayHandshake(toChromedp, conn, browserEnds)
	return conn, nil
}

// relayHandshake passes on chromedp's first command and its reply, by which chromedp learns that the browser has started.
func relayHandshake(toChromedp, toBrowser, browserEnds *chromedp.PipeConn) {
	defer toChromedp.Close()
	ctx := context.Background()
	var command, reply cdproto.Message
	err := toChromedp.Read(ctx, &command)
	_ = browserEnds.Close() // by now the browser has inherited its own copies, or has failed to start
	if err != nil {
		return
	}
	if err := toBrowser.Write(ctx, &command); err != nil {
		return
	}
	if err := toBrowser.Read(ctx, &reply); err != nil {
		return
	}
	if err := toChromedp.Write(ctx, &reply); err != nil {
		return
	}
	// Wait for chromedp to close its pipe. If this end closed first, chromedp would kill the browser.
	_ = toChromedp.Read(ctx, &command)
}
