package doctor

import (
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/policy"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

const policyLink = "policy"

// Policies names what an administrator has forbidden in some browsers, and the route that remains. Set-up shows that too.
// Connected says that a browser is connected, so that some route is known to be open.
func Policies(browsers []setup.Browser, connected bool) []Finding {
	return policyFindings(browsers, connected, policy.Of)
}

func (e *exam) policies() {
	before := len(e.findings)
	e.findings = append(e.findings, Policies(e.browsers, e.connected())...)
	if e.App != nil {
		for _, x := range e.App.Extensions {
			if x.RefusedByPolicy { // the only sign of a policy from the cloud
				e.find(Broken, "A policy has kept the extension from a page.", x.Browser,
					"Look for it at chrome://policy, and ask your administrator. The debugging port or the clean browser may still work.")
			}
		}
	}
	if len(e.findings) == before {
		e.find(OK, "No browser policy on this computer is in the way.", "", "Policies from an organisation’s cloud show only at chrome://policy.")
	}
}

// policyFindings is about the products that the user has chosen. If there is none, any may be the one in use.
func policyFindings(browsers []setup.Browser, connected bool, of func(product string) policy.Restrictions) (findings []Finding) {
	anyChosen := slices.ContainsFunc(browsers, func(b setup.Browser) bool { return b.Chosen && b.Target().Browser != "" })
	for _, b := range browsers {
		if b.Sandbox != "" || anyChosen && !b.Chosen {
			continue
		}
		finding, policies := worstRestriction(of(b.Name), connected)
		if len(policies) == 0 {
			continue
		}
		if !b.Chosen {
			finding.State = Warning
		}
		finding.Link = policyLink
		finding.Detail = b.Title + ": " + strings.Join(policies, ", ")
		findings = append(findings, finding)
	}
	return findings
}

// worstRestriction words the restriction that matters most, and names the policies behind it. There may be none.
func worstRestriction(r policy.Restrictions, connected bool) (finding Finding, policies []string) {
	const noRoute = "Ask your administrator to change that policy, or use another browser."
	otherRoute := "Ask your administrator to allow the extension. The policy leaves open the debugging port, " +
		"which you choose in Settings, and the clean browser."
	if len(r.NoPort) > 0 {
		otherRoute = "The debugging port and the clean browser are forbidden too. Ask your administrator to allow the extension, " +
			"or use another browser."
	}
	finding.State = Warning
	switch {
	case len(r.NoControl) > 0:
		finding.State = Broken
		finding.Says = "A policy forbids debugging in this browser, so Tabwarden cannot work in its pages by any route."
		finding.Mend = noRoute
		return finding, r.NoControl
	case len(r.NoExtension) > 0:
		if !connected {
			finding.State = Broken
		}
		finding.Says = "A policy keeps the extension from loading in this browser, or from reaching Tabwarden."
		finding.Mend = otherRoute
		return finding, slices.Concat(r.NoExtension, r.NoPort)
	case len(r.NoAttach) > 0:
		finding.Says = "A policy limits the extension in this browser. Some versions then refuse it on every page."
		finding.Mend = otherRoute
		return finding, slices.Concat(r.NoAttach, r.NoPort)
	case len(r.SomePages) > 0:
		finding.Says = "A policy forbids debugging on some pages, so Tabwarden cannot work there."
		finding.Mend = noRoute
		return finding, r.SomePages
	}
	finding.Says = "A policy forbids the debugging port and the clean browser."
	finding.Mend = "Use the extension, which the policy allows."
	return finding, r.NoPort
}
