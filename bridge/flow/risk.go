package flow

import (
	"maps"
	"slices"

	"github.com/tabwarden/tabwarden/consent"
)

// warnings gives the gate's warnings the names that files know them by.
var warnings = map[string]string{
	"pay": consent.WarnPay, "delete": consent.WarnDelete, "authorise": consent.WarnAuthorise, "send": consent.WarnSend,
	"secret": consent.WarnSecret, "confirm": consent.WarnConfirm,
}

// RiskNames lists what [Step.Risks] may hold.
func RiskNames() []string { return slices.Sorted(maps.Keys(warnings)) }

// RisksOf names those of the gate's warnings that a plan can list.
func RisksOf(warned []string) (names []string) {
	for _, name := range RiskNames() {
		if slices.Contains(warned, warnings[name]) {
			names = append(names, name)
		}
	}
	return names
}

// Warnings returns what the gate can be expected to warn of at this step.
func (s *Step) Warnings(values Values) (all []string) {
	for _, name := range s.Risks {
		all = append(all, warnings[name])
	}
	name, _ := values.FillTarget(s.Target).Name()
	goal, _ := values.FillTarget(s.To).Name()
	ticks := s.Kind == Fill && (name.Role == "checkbox" || name.Role == "radio" || name.Role == "switch")
	switch {
	case s.Kind == Click || s.Kind == Drag || ticks:
		all = slices.Concat(all, consent.Risks(name.Value), consent.Risks(goal.Value))
	case (s.Kind == Fill || s.Kind == Press && s.Value != "") && consent.LooksSecret(name.Value):
		all = append(all, consent.WarnSecret)
	case s.Kind == Dialog && !s.Dismiss && s.Value == "":
		all = append(all, consent.WarnConfirm)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
