package approval

import "github.com/tabwarden/tabwarden/bridge/browser/internal/driver"

// PartsOf returns a copy of the call for the actions that an approved one is made of, such as the clicks that choose
// an option. Each passes the gate: the whole's approval covers its scopes, but none of its warnings.
func (c *Call) PartsOf(whole driver.Pass) *Call {
	return c.Within(whole).Using(single{c.Gate})
}
