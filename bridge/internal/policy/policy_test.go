package policy

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/extension"
)

// summary lists the effects and their policies.
func summary(r Restrictions) string {
	var effects []string
	for i, names := range [][]string{r.NoControl, r.SomePages, r.NoExtension, r.NoAttach, r.NoPort} {
		if len(names) > 0 {
			effects = append(effects, fmt.Sprint([]string{"control", "pages", "extension", "attach", "port"}[i], names))
		}
	}
	return strings.Join(effects, " ")
}

func TestWhatEachPolicyForbids(t *testing.T) {
	const (
		blockedHosts = `{"runtime_blocked_hosts": ["*://*.bank.test"]}`
		noDebugger   = `{"blocked_permissions": ["debugger"]}`
		allowed      = `{"installation_mode": "allowed"}`
		blocked      = `{"installation_mode": "blocked"}`
	)
	for _, c := range []struct{ policies, want string }{
		{``, ""},
		{`"DeveloperToolsAvailability": 1, "DeveloperToolsDisabled": true, "RemoteDebuggingAllowed": true`, ""},
		{`"DisableScreenshots": false, "ExtensionDeveloperModeSettings": 0, "ExtensionInstallBlocklist": ["other"]`, ""},
		{`"DeveloperToolsAvailability": 2`, "control[DeveloperToolsAvailability]"},
		{`"DeveloperToolsDisabled": true`, "control[DeveloperToolsDisabled]"},
		{`"DeveloperToolsAvailabilityBlocklist": ["*"]`, "control[DeveloperToolsAvailabilityBlocklist] pages[DeveloperToolsAvailabilityBlocklist]"},
		{`"DeveloperToolsAvailabilityBlocklist": ["bank.test"]`, "pages[DeveloperToolsAvailabilityBlocklist]"},
		{`"DeveloperToolsAvailability": 2, "DeveloperToolsAvailabilityAllowlist": ["a.test"]`, "pages[DeveloperToolsAvailabilityAllowlist]"},
		{`"RemoteDebuggingAllowed": false`, "port[RemoteDebuggingAllowed]"},
		{`"DisableScreenshots": true`, "attach[DisableScreenshots]"},
		{`"ExtensionSettings": {"*": ` + blockedHosts + `}`, "attach[ExtensionSettings (runtime_blocked_hosts)]"},
		{`"ExtensionSettings": {"other,OURS": ` + blockedHosts + `}`, "attach[ExtensionSettings (runtime_blocked_hosts)]"},
		{`"ExtensionSettings": {"*": ` + blockedHosts + `, "OURS": ` + allowed + `}`, ""},
		{`"ExtensionSettings": {"other": ` + blockedHosts + `}`, ""},
		{`"ExtensionSettings": {"*": ` + noDebugger + `}`, "extension[ExtensionSettings (blocked_permissions)]"},
		{`"ExtensionSettings": {"*": ` + noDebugger + `, "OURS": ` + allowed + `}`, ""},
		{`"ExtensionSettings": {"*": {"blocked_permissions": ["usb"]}}`, ""},
		{`"ExtensionSettings": {"*": ` + blocked + `, "OURS": ` + allowed + `}`, "extension[ExtensionSettings (installation_mode)]"},
		{`"ExtensionInstallBlocklist": ["*"], "ExtensionInstallAllowlist": ["OURS"]`, "extension[ExtensionInstallBlocklist]"},
		{`"ExtensionInstallBlocklist": ["OURS"]`, "extension[ExtensionInstallBlocklist]"},
		{`"ExtensionDeveloperModeSettings": 1`, "extension[ExtensionDeveloperModeSettings]"},
		{`"NativeMessagingUserLevelHosts": false`, "extension[NativeMessagingUserLevelHosts]"},
		{`"NativeMessagingBlocklist": ["*"]`, "extension[NativeMessagingBlocklist]"},
		{`"NativeMessagingBlocklist": ["*"], "NativeMessagingAllowlist": ["` + extension.Host + `"]`, ""},
		// As the registry has them.
		{`"RemoteDebuggingAllowed": 0, "DisableScreenshots": 1`, "attach[DisableScreenshots] port[RemoteDebuggingAllowed]"},
		{`"ExtensionInstallBlocklist": {"1": "other", "2": "*"}`, "extension[ExtensionInstallBlocklist]"},
		{`"ExtensionSettings": "{\"*\": {\"installation_mode\": \"blocked\"}}"`, "extension[ExtensionSettings (installation_mode)]"},
		// Of the wrong type.
		{`"ExtensionSettings": [1], "ExtensionInstallBlocklist": [{}, []], "DeveloperToolsAvailability": false`, ""},
		{`"ExtensionSettings": {"*": {"installation_mode": {}}}, "RemoteDebuggingAllowed": null`, ""},
	} {
		var v values
		if err := json.Unmarshal([]byte("{"+strings.ReplaceAll(c.policies, "OURS", extension.ID)+"}"), &v); err != nil {
			t.Fatal(c.policies, err)
		}
		if got := summary(judge(v)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.policies, got, c.want)
		}
	}
}
