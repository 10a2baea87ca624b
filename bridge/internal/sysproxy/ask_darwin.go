package sysproxy

import (
	"context"
	"net/url"
	"os/exec"
)

func askSystem(ctx context.Context, _ *url.URL) settings {
	output, _ := exec.CommandContext(ctx, "/usr/sbin/scutil", "--proxy").Output()
	return fromMacOS(string(output))
}
