package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// toastScript shows the toast under PowerShell's name, since Windows drops those of an app id that it does not know.
const toastScript = `$m = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime];` +
	`$xml = $m::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02);` +
	`$texts = $xml.GetElementsByTagName('text');` +
	`$texts.Item(0).InnerText = $env:TABWARDEN_TITLE;` +
	`$texts.Item(1).InnerText = $env:TABWARDEN_BODY;` +
	`$id = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe';` +
	`$m::CreateToastNotifier($id).Show([Windows.UI.Notifications.ToastNotification]::new($xml))`

// Notify raises a desktop notification. Fyne's own call pastes the texts into a script, where
// a page's words could run as code. Here they travel in the environment.
func (*Session) Notify(title, body string) error {
	system, err := windows.GetSystemDirectory() // a client that started the app may have given it no PATH
	if err != nil {
		return err
	}
	powerShell := filepath.Join(system, "WindowsPowerShell", "v1.0", "powershell.exe")
	cmd := exec.Command(powerShell, "-NoProfile", "-NonInteractive", "-Command", toastScript)
	cmd.Env = append(os.Environ(), "TABWARDEN_TITLE="+title, "TABWARDEN_BODY="+body)
	cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true, CreationFlags: windows.CREATE_NO_WINDOW}
	return cmd.Run()
}
