package replay

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

// repeatable reports whether trying again cannot do a thing twice.
func repeatable(s *flow.Step, err error) bool {
	switch fault.CodeOf(err) {
	case fault.NotFound, fault.Covered, fault.Disabled, fault.StaleRef, fault.PageChanged, fault.ScriptFailed, assertionFailed:
		return true
	case fault.Timeout, fault.NavigationFailed, fault.RequestFailed, fault.TabUnresponsive:
		return slices.Contains([]flow.Kind{flow.Navigate, flow.OpenTab, flow.Wait, flow.Assert, flow.Extract, flow.Screenshot}, s.Kind) ||
			s.Kind == flow.Request && method(s) == "GET"
	default:
		return false
	}
}

// halfDone reports whether a step failed after some of its input had reached the page. A click that was covered is stopped before it does.
func (r *run) halfDone(s *flow.Step, err error) bool {
	return acts(s) && r.call.Sent() && fault.CodeOf(err) != fault.Covered
}

// acts reports whether a step gives a page input that can change something.
func acts(s *flow.Step) bool {
	return slices.Contains([]flow.Kind{flow.Click, flow.Fill, flow.Press, flow.Drag, flow.Upload, flow.Dialog}, s.Kind)
}
