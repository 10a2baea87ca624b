package library

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/rows"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxRowSteps bounds the rows of a file times the steps of its flow, since the plan of each row is checked.
	maxRowSteps = 250_000
	// maxRowNeeds bounds the sites and scopes that the dialog lists.
	maxRowNeeds = 200
)

// A RowsRequest asks to run a flow for each row of a file.
type RowsRequest struct {
	// File is the path of a CSV or Excel file. Sheet may be empty.
	File  string `json:"file"`
	Sheet string `json:"sheet,omitempty"`
	// Results is the path of the results file. Without it, a new one is made among the downloads.
	Results string `json:"results,omitempty"`
	// Again holds the states of the rows that run although they have run before.
	Again []store.RowState `json:"again,omitempty"`
	// Arguments hold for every row.
	Arguments map[string]any `json:"arguments,omitempty"`
	// These three mean what they do in [replay.Options], for each row.
	StartURL string        `json:"startUrl,omitempty"`
	Isolated bool          `json:"isolated,omitempty"`
	Timeout  time.Duration `json:"timeout,omitempty"`
}

// A RowsPreview says what a request would run.
type RowsPreview struct {
	// Rows holds every row of the file.
	Rows []PreviewedRow
	// Notes say what the user might not expect: unused columns, and rows that are left out.
	Notes []consent.Message
}

// A PreviewedRow is a row whose values are fit to be shown.
type PreviewedRow struct {
	Number int            `json:"row"`
	Values map[string]any `json:"values"`
	State  store.RowState `json:"state"`
	// Due is set if the request would run it.
	Due bool `json:"due"`
}

// A rowsPlan is a request whose every row has been checked.
type rowsPlan struct {
	*rows.Batch
	request RowsRequest
	flow    store.Flow
	series  *replay.Series
}

// PreviewRows checks a request as a run would, and runs nothing.
func (l *Library) PreviewRows(ctx context.Context, f store.Flow, request RowsRequest) (RowsPreview, error) {
	plan, err := l.planRows(ctx, f, request)
	if err != nil {
		return RowsPreview{}, err
	}
	due := map[int]bool{}
	for _, row := range plan.Due {
		due[row.Number] = true
	}
	preview := RowsPreview{Notes: slices.Concat(plan.warnings(), plan.notes())}
	for _, row := range plan.Rows {
		values := maps.Clone(row.Values)
		for _, column := range plan.Columns {
			if column.Secret {
				values[column.Variable.Name] = consent.Dots
			}
		}
		result, _ := plan.Result(row)
		preview.Rows = append(preview.Rows, PreviewedRow{row.Number, values, result.State, due[row.Number]})
	}
	return preview, nil
}

func (l *Library) planRows(ctx context.Context, f store.Flow, request RowsRequest) (*rowsPlan, error) {
	table, err := rows.Read(ctx, f.Flow, request.File, request.Sheet)
	if err != nil {
		return nil, err
	}
	plan := &rowsPlan{request: request, flow: f}
	plan.Batch, err = rows.NewBatch(l.config.Store, f.ID, table, plan.sharedHash(), request.Again)
	if err != nil {
		return nil, err
	}
	if err := plan.checkSize(); err != nil {
		return nil, err
	}
	shared, err := plan.sharedJob()
	if err != nil {
		return nil, err
	}
	plan.series, err = replay.NewSeries(shared)
	if err != nil {
		return nil, errors.New(fault.ForUser(err))
	}
	for _, warning := range plan.warnings() {
		plan.series.Warn(warning)
	}
	for _, note := range plan.notes() {
		plan.series.Show(note, nil, nil)
	}
	if err := plan.addRows(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w", plan.fileName(), err)
	}
	return plan, nil
}

// sharedHash stands for the start address and the values that every row gets, secrets aside.
func (p *rowsPlan) sharedHash() string {
	shared := map[string]any{"": p.request.StartURL}
	for name, value := range p.request.Arguments {
		if v := p.flow.Variable(name); v != nil && !v.Secret {
			shared[name] = flow.Text(value)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(flow.Text(shared))))
}

func (p *rowsPlan) fileName() string { return consent.Plain(filepath.Base(p.Path), 100) }

func (p *rowsPlan) checkSize() error {
	steps := 0
	for range p.flow.Enabled() {
		steps++
	}
	if len(p.Rows)*steps > maxRowSteps {
		return fmt.Errorf("%s: a flow of %d steps may run over %d rows at most; divide the file",
			p.fileName(), steps, maxRowSteps/steps)
	}
	return nil
}

// columnOf returns the column that gives a variable, or nil.
func (p *rowsPlan) columnOf(name string) *rows.Column {
	if i := slices.IndexFunc(p.Columns, func(c rows.Column) bool { return c.Variable.Name == name }); i >= 0 {
		return &p.Columns[i]
	}
	return nil
}

// sharedJob returns the job with only the values that no column gives.
func (p *rowsPlan) sharedJob() (replay.Job, error) {
	for _, v := range p.flow.Variables {
		_, given := p.request.Arguments[v.Name]
		switch column := p.columnOf(v.Name); {
		case column != nil && given:
			return replay.Job{}, fmt.Errorf("%s has a column in %s, so it cannot also be given for all rows",
				consent.Quote(v.Name, 64), p.fileName())
		case column == nil && !given && v.Required && !v.Secret && v.Default == nil:
			return replay.Job{}, fmt.Errorf("%s has no column %s, which the flow needs", p.fileName(), consent.Quote(v.Title(), 60))
		}
	}
	job, err := p.jobOf(p.Rows[0])
	for _, column := range p.Columns {
		delete(job.Values, column.Variable.Name)
	}
	return job, err
}

func (p *rowsPlan) jobOf(row rows.Row) (replay.Job, error) {
	arguments := map[string]any{}
	maps.Copy(arguments, p.request.Arguments)
	maps.Copy(arguments, row.Values)
	values, err := p.flow.Bind(arguments)
	options := replay.Options{StartURL: p.request.StartURL, Isolated: p.request.Isolated, Timeout: p.request.Timeout}
	return replay.Job{Flow: p.flow.Flow, Values: values, Options: options, Patient: true}, err
}

// addRows checks the plan of each row that is due, and lists its values for the dialog.
func (p *rowsPlan) addRows(ctx context.Context) error {
	var problems rows.Problems
	for _, row := range p.Due {
		job, err := p.jobOf(row)
		if err := errors.Join(err, context.Cause(ctx)); err != nil {
			return err
		}
		risks, err := p.series.Add(job)
		if err != nil {
			problems.Add(row.Number, p.spoiledColumn(job, problems), errors.New(fault.ForUser(err)))
			continue
		}
		if p.series.NeedCount() > maxRowNeeds {
			return fmt.Errorf("the rows may need %d sites and scopes at most; divide the file", maxRowNeeds)
		}
		p.series.Show(consent.Say("rows.row", "Row {{.Number}}:").With("Number", row.Number), p.shownValues(row), risks)
	}
	return problems.Err()
}

// spoiledColumn returns the header of the column whose value spoils a job, if that fault is going to be named.
func (p *rowsPlan) spoiledColumn(job replay.Job, problems rows.Problems) string {
	if problems.Full() {
		return ""
	}
	var names []string
	for _, column := range p.Columns {
		names = append(names, column.Variable.Name)
	}
	if column := p.columnOf(job.Spoiler(names)); column != nil {
		return column.Header
	}
	return ""
}

// shownValues returns a row's values as the flow takes them, which may differ from how the file writes them.
func (p *rowsPlan) shownValues(row rows.Row) (values []replay.SeriesValue) {
	for _, column := range p.Columns {
		text := flow.Text(row.Values[column.Variable.Name])
		if column.Secret {
			text = consent.Dots
		}
		values = append(values, replay.SeriesValue{Title: column.Variable.Name, Text: text})
	}
	return values
}

func (p *rowsPlan) action() consent.Message {
	action := consent.Say("rows.run", "Run the flow {{.Name}} for {{.Count}} rows of {{.File}}").With("Count", len(p.Due))
	if len(p.Due) == 1 {
		action = consent.Say("rows.runOne", "Run the flow {{.Name}} for 1 row of {{.File}}")
	}
	return action.With("Name", consent.Quote(p.flow.Name, 100)).With("File", consent.Quote(p.fileName(), 100))
}

// warnings say how the request could do something twice, or not at all.
func (p *rowsPlan) warnings() (warnings []consent.Message) {
	add := func(count int, warning consent.Message) {
		if count > 0 {
			warnings = append(warnings, warning.With("Number", count))
		}
	}
	add(len(p.Rows)-len(p.Due), consent.Say("rows.leftOut", "Rows that have run before, and are left out: {{.Number}}."))
	add(p.Repeated, consent.Say("rows.repeated", "Rows that have run before, and run again: {{.Number}}."))
	add(p.Elsewhere, consent.Say("rows.elsewhere",
		"Rows that have run before from another file or with other values for all rows, and run again: {{.Number}}."))
	add(p.Missing, consent.Say("rows.missing",
		"Rows that have run before, and are no longer in the file: {{.Number}}. A row whose values you changed runs again."))
	return warnings
}

// notes point out what a mistyped header would leave unused.
func (p *rowsPlan) notes() (notes []consent.Message) {
	add := func(names []string, note consent.Message) {
		for i, name := range names {
			names[i] = consent.Quote(name, 60)
		}
		if len(names) > 0 {
			notes = append(notes, note.With("Names", consent.Plain(strings.Join(names, ", "), 400)))
		}
	}
	var unfilled []string
	for _, v := range p.flow.Variables {
		if _, given := p.request.Arguments[v.Name]; !given && !v.Secret && p.columnOf(v.Name) == nil {
			unfilled = append(unfilled, v.Title())
		}
	}
	add(slices.Clone(p.Unused), consent.Say("rows.unused", "These columns are not used: {{.Names}}."))
	add(unfilled, consent.Say("rows.unfilled", "These variables have no column, and keep their defaults: {{.Names}}."))
	return notes
}
