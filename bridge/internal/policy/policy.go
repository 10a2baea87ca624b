// Package policy reads the policies that an administrator has set for a browser on this computer,
// and says which of them stand in Tabwarden's way. It cannot see those that come from an organisation's cloud console.
package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/extension"
)

// Restrictions hold the names of the policies that have each effect.
type Restrictions struct {
	// NoControl forbids debugging, which every route needs. SomePages forbids it on some pages.
	NoControl, SomePages []string
	// NoExtension keeps the unpacked extension from loading, or from starting the relay.
	NoExtension []string
	// NoAttach has the browser refuse the extension on some pages or, in its strict mode, on all.
	NoAttach []string
	// NoPort closes the debugging port, and the clean browser's pipe too.
	NoPort []string
}

// Of returns the restrictions of a product, such as "chrome". What cannot be read counts as not set.
func Of(product string) Restrictions {
	where, known := places[product]
	if !known {
		return Restrictions{}
	}
	return judge(read(where))
}

// The values of two policies that are choices.
const (
	developerToolsDisallowed = 2
	developerModeDisallowed  = 1
)

func judge(v values) (r Restrictions) {
	note := func(effect *[]string, name string, applies bool) {
		if applies {
			*effect = append(*effect, name)
		}
	}
	const (
		tools        = "DeveloperToolsAvailability"
		allowedPages = "DeveloperToolsAvailabilityAllowlist"
		blockedPages = "DeveloperToolsAvailabilityBlocklist"
	)
	if len(v.list(allowedPages)) > 0 {
		r.SomePages = []string{allowedPages}
	} else {
		note(&r.NoControl, tools, v.is(tools, developerToolsDisallowed))
		note(&r.NoControl, "DeveloperToolsDisabled", v[tools] == nil && v.is("DeveloperToolsDisabled", on))
		note(&r.NoControl, blockedPages, v.has(blockedPages, "*"))
		note(&r.SomePages, blockedPages, len(v.list(blockedPages)) > 0)
	}

	forAll := v.dictionary("ExtensionSettings").dictionary("*")
	ours := ownSettings(v.dictionary("ExtensionSettings"))
	// Blocking all extensions forbids unpacked ones, even one that is allowed by its id.
	note(&r.NoExtension, "ExtensionInstallBlocklist",
		v.has("ExtensionInstallBlocklist", "*") || v.has("ExtensionInstallBlocklist", extension.ID))
	note(&r.NoExtension, "ExtensionSettings (installation_mode)", isBlocked(forAll) || isBlocked(ours))
	note(&r.NoExtension, "ExtensionSettings (blocked_permissions)",
		slices.ContainsFunc(extension.Permissions(), func(p string) bool { return ours.has("blocked_permissions", p) }))
	note(&r.NoExtension, "ExtensionDeveloperModeSettings", v.is("ExtensionDeveloperModeSettings", developerModeDisallowed))
	note(&r.NoExtension, "NativeMessagingUserLevelHosts", v.is("NativeMessagingUserLevelHosts", off))
	hostBlocked := v.has("NativeMessagingBlocklist", "*") || v.has("NativeMessagingBlocklist", extension.Host)
	note(&r.NoExtension, "NativeMessagingBlocklist", hostBlocked && !v.has("NativeMessagingAllowlist", extension.Host))

	note(&r.NoAttach, "ExtensionSettings (runtime_blocked_hosts)", len(ours.list("runtime_blocked_hosts")) > 0)
	note(&r.NoAttach, "DisableScreenshots", v.is("DisableScreenshots", on))
	note(&r.NoPort, "RemoteDebuggingAllowed", v.is("RemoteDebuggingAllowed", off))
	return r
}

// ownSettings returns our extension's entry in ExtensionSettings. If it has one, nothing of the entry for all applies.
func ownSettings(settings values) values {
	var own string
	for ids := range settings {
		if slices.Contains(strings.Split(strings.ReplaceAll(ids, " ", ""), ","), extension.ID) {
			own = ids
		}
	}
	return settings.dictionary(cmp.Or(own, "*"))
}

func isBlocked(entry values) bool {
	return entry["installation_mode"] == "blocked" || entry["installation_mode"] == "removed"
}
