package desktop

import "os/exec"

// Notify raises a desktop notification. Its title and body are arguments of the script, and never part of it.
func (*Session) Notify(title, body string) error {
	return exec.Command("osascript",
		"-e", "on run argv",
		"-e", "display notification (item 2 of argv) with title (item 1 of argv)",
		"-e", "end run",
		"--", title, body).Run()
}
