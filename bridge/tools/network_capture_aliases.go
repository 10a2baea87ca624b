package tools

import (
	"context"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

func captureStartAlias(name string, bodies bool) Tool {
	return define(about{
		name: name, description: fmt.Sprintf("chrome_network_capture with action: start and needResponseBody: %t.", bodies),
		scopes: "network.observe", unlisted: true,
	}, func(ctx context.Context, call *browser.Call, a captureStartArgs) (reply, error) {
		return a.start(ctx, call, bodies)
	})
}

func captureStopAlias(name string) Tool {
	return define(about{name: name, description: "chrome_network_capture with action: stop.", scopes: "network.observe", unlisted: true}, stopCapture)
}

func (catalog) CaptureStart() Tool  { return captureStartAlias("chrome_network_capture_start", false) }
func (catalog) CaptureStop() Tool   { return captureStopAlias("chrome_network_capture_stop") }
func (catalog) DebuggerStart() Tool { return captureStartAlias("chrome_network_debugger_start", true) }
func (catalog) DebuggerStop() Tool  { return captureStopAlias("chrome_network_debugger_stop") }
