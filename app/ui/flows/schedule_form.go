package flows

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A rhythm is one of the form's ways to say when a schedule runs.
type rhythm int

const (
	daily rhythm = iota
	onWeekdays
	atIntervals
	once
	byExpression
	rhythms // how many there are
)

// The layouts in which the form takes a time of day, and the time of a single run.
const (
	clockLayout = "15:04"
	onceLayout  = "2006-01-02 15:04"
)

// A scheduleForm asks for a schedule's times and values.
type scheduleForm struct {
	view
	flow    store.Flow
	request library.ScheduleRequest
	rhythm  rhythm
	// times holds what is typed for each rhythm.
	times [rhythms]string
	// given holds what is typed for each variable.
	given []string
}

// askSchedule saves the flow, and asks for the settings of a schedule. A new one is empty.
func (e *editor) askSchedule(stored library.Schedule) {
	e.save(func() {
		s := &scheduleForm{view: e.view, flow: e.doc.saved}
		s.request = library.ScheduleRequest{ID: stored.ID, ScheduleSettings: stored.ScheduleSettings, Days: library.MaxScheduleDays}
		s.readTimes(stored.When)
		for _, v := range s.flow.Variables {
			value, has := stored.Arguments[v.Name]
			if !has {
				value = v.Default
			}
			s.given = append(s.given, typed(value))
		}
		title := lang.L("Schedule {{.Name}}", with{"Name": consent.Quote(s.flow.Name, 80)})
		e.ask(title, lang.L("Review and approve"), s.build, s.submit)
	})
}

// readTimes fills in each rhythm with an example, and picks the plainest that can say when.
func (s *scheduleForm) readTimes(when string) {
	tomorrow := time.Now().AddDate(0, 0, 1).Format(time.DateOnly)
	s.times = [rhythms]string{"09:00", "09:00", "60", tomorrow + " 09:00", "0 9 * * 1"}
	if when == "" {
		return
	}
	s.rhythm = byExpression
	text := when
	var minute, hour, minutes int
	var days string
	_, clockErr := fmt.Sscanf(when, "%d %d * * %s", &minute, &hour, &days)
	_, intervalErr := fmt.Sscanf(when, "@every %dm\n", &minutes)
	moment, isOnce := strings.CutPrefix(when, "@at ")
	switch {
	case clockErr == nil && (days == "*" || days == "1-5"):
		s.rhythm = either(days == "*", daily, onWeekdays)
		text = fmt.Sprintf("%02d:%02d", hour, minute)
	case intervalErr == nil:
		s.rhythm = atIntervals
		text = strconv.Itoa(minutes)
	case isOnce:
		s.rhythm = once
		text = moment
	}
	s.times[s.rhythm] = text
}

// when writes what is typed as a schedule takes it.
func (s *scheduleForm) when() (string, error) {
	text := strings.TrimSpace(s.times[s.rhythm])
	switch s.rhythm {
	case daily, onWeekdays:
		clock, err := time.Parse(clockLayout, text)
		if err != nil {
			return "", errors.New(lang.L("Write the time as hours and minutes, such as 09:30 or 17:00."))
		}
		return fmt.Sprintf("%d %d * * %s", clock.Minute(), clock.Hour(), either(s.rhythm == daily, "*", "1-5")), nil
	case atIntervals:
		if minutes, err := strconv.Atoi(text); err != nil || minutes < 1 {
			return "", errors.New(lang.L("Write the minutes as a whole number, such as 15."))
		}
		return "@every " + text + "m", nil
	case once:
		return "@at " + text, nil
	}
	return text, nil
}

func (s *scheduleForm) build(f *form) fields {
	choose := choice(&s.rhythm, f.show,
		option[rhythm]{daily, lang.L("Every day")},
		option[rhythm]{onWeekdays, lang.L("Monday to Friday")},
		option[rhythm]{atIntervals, lang.L("At intervals")},
		option[rhythm]{once, lang.L("One time")},
		option[rhythm]{byExpression, lang.L("By a cron expression")})
	all := fields{beside(
		labelled(lang.L("Run it"), choose),
		s.timesField(f),
		f.number(lang.L("Approve for (days)"), strconv.Itoa(library.MaxScheduleDays), &s.request.Days))}
	for i, v := range s.flow.Variables {
		if !v.Secret {
			all = append(all, f.value(v, &s.given[i]))
		}
	}
	note := lang.L("It runs in the background while agent access is on. You are notified if it fails or its outputs change.")
	if slices.ContainsFunc(s.flow.Variables, func(v flow.Variable) bool { return v.Secret }) {
		note += " " + lang.L("Its secrets come from your keyring.")
	}
	if f.busy {
		note = lang.L("Waiting for your approval.")
	}
	return append(all,
		startField(f, s.flow.Flow, &s.request.StartURL),
		flag(lang.L("Use the clean browser, without my cookies"), &s.request.Isolated),
		widgets.Note(note))
}

func (s *scheduleForm) timesField(f *form) fyne.CanvasObject {
	typedText := &s.times[s.rhythm]
	switch s.rhythm {
	case daily, onWeekdays:
		return f.text(lang.L("Time of day"), "09:00", typedText)
	case atIntervals:
		return f.text(lang.L("Minutes between runs"), "60", typedText)
	case once:
		return f.text(lang.L("Date and time"), time.Now().Format(onceLayout), typedText)
	}
	return f.text(lang.L("Expression"), "0 9 * * 1", typedText)
}

func (s *scheduleForm) submit(f *form) (err error) {
	request := s.request
	request.When, err = s.when()
	if err != nil {
		return err
	}
	request.Arguments = map[string]any{}
	for i, v := range s.flow.Variables {
		canBeEmpty := slices.Contains([]flow.Type{"", flow.String, flow.Array}, v.Type)
		switch {
		case v.Secret:
		case s.given[i] == "" && v.Required:
			return errors.New(lang.L("“{{.Label}}” needs a value.", with{"Label": consent.Plain(v.Title(), 80)}))
		case s.given[i] != "" || canBeEmpty:
			request.Arguments[v.Name] = s.given[i]
		}
	}
	ctx, cancel := context.WithCancel(s.Visit)
	f.onClose = cancel
	return f.await(func() error {
		_, err := s.app.Schedules().Approve(ctx, consent.InPerson(rand.Text()), s.flow, request)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // the user has closed the form
		}
		return err
	}, func() {})
}
