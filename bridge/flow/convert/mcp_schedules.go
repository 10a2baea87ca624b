package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow/internal/timing"
	"github.com/tabwarden/tabwarden/consent"
)

// mostSchedules is how many schedules are taken for one flow.
const mostSchedules = 20

// A trigger is one that mcp-chrome V3 keeps beside its flows. Some files list them too.
type trigger struct {
	FlowID        piece `json:"flowId"`
	Kind          piece `json:"kind"`
	Cron          piece `json:"cron"`
	Timezone      piece `json:"timezone"`
	PeriodMinutes piece `json:"periodMinutes"`
	WhenMs        piece `json:"whenMs"`
}

// when returns the trigger's times as a schedule writes them. It is empty for a trigger of another kind.
func (t trigger) when() string {
	switch t.Kind.word() {
	case "cron":
		if zone := t.Timezone.word(); zone != "" {
			return "CRON_TZ=" + zone + " " + t.Cron.word()
		}
		return t.Cron.word()
	case "interval":
		return "@every " + t.PeriodMinutes.word() + "m"
	case "once":
		ms, err := strconv.ParseInt(t.WhenMs.word(), 10, 64)
		if err != nil {
			return "@at " + t.WhenMs.word()
		}
		return "@at " + time.UnixMilli(ms).UTC().Format(time.RFC3339)
	}
	return ""
}

// A nodeSchedule is one in the settings of a trigger node.
type nodeSchedule struct {
	Type piece `json:"type"`
	When piece `json:"when"`
}

func (s nodeSchedule) when() string {
	when := strings.TrimSpace(s.When.word())
	switch s.Type.word() {
	case "once":
		return "@at " + when
	case "interval":
		return "@every " + when + "m"
	case "daily":
		if clock, err := time.Parse("15:04", when); err == nil {
			return fmt.Sprintf("%d %d * * *", clock.Minute(), clock.Hour())
		}
	}
	return s.Type.word() + " " + when // which is refused, and named in a note
}

// nodeSchedules returns those of a trigger node.
func nodeSchedules(n *node) (whens []string) {
	var config struct {
		Schedules []nodeSchedule `json:"schedules"`
	}
	_ = n.Config.decode(&config) // a node that cannot be read is left out, and noted
	for _, schedule := range config.Schedules {
		whens = append(whens, schedule.when())
	}
	return whens
}

// takeTriggers gives a flow those of a file's triggers that are its schedules, and notes the flow's other ones.
func (i *Imported) takeTriggers(e entry, ofFile []piece, isFirst bool) {
	var whens []string
	leftOut := false
	for index, p := range slices.Concat(e.Triggers, ofFile) {
		var t trigger
		_ = p.decode(&t) // one that cannot be read has no kind
		switch owner := t.FlowID.word(); {
		case index >= len(e.Triggers) && owner != e.id && (owner != "" || !isFirst):
		case t.when() == "":
			leftOut = true
		default:
			whens = append(whens, t.when())
		}
	}
	if leftOut {
		i.Notes = append(i.Notes, "The file's triggers were left out, except for schedules.")
	}
	i.addSchedules(whens)
}

// addSchedules takes those that can be read, and has a note for each.
func (i *Imported) addSchedules(whens []string) {
	for _, text := range whens {
		when, err := timing.Parse(text)
		switch {
		case len(i.Schedules) == mostSchedules || len(i.Notes) > mostNames:
			i.Notes = append(i.Notes, fmt.Sprintf("Further schedules were left out: a flow may have %d at most.", mostSchedules))
			return
		case err != nil:
			i.Notes = append(i.Notes, fmt.Sprintf("The schedule %s was left out: its time cannot be read.", consent.Quote(text, 80)))
		case !slices.Contains(i.Schedules, when.String()):
			i.Schedules = append(i.Schedules, when.String())
			i.Notes = append(i.Notes, fmt.Sprintf("The schedule to run %s is switched off until you approve it.", when.Wording()))
		}
	}
}
