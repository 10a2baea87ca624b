package flow

import "slices"

// NewestFormat is the newest version of the flow file that this release reads.
const NewestFormat = 2

// Format returns the oldest version of the flow file that can hold the flow, so that older releases read what they can.
func (f *Flow) Format() int {
	if slices.ContainsFunc(f.Variables, func(v Variable) bool { return v.Description != "" }) {
		return 2
	}
	for _, s := range f.All() {
		if s.Kind == HandOver {
			return 2
		}
	}
	return 1
}
