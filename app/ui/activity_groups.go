package ui

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A logLine is one row of the log: an entry, or the heading of a task.
type logLine struct {
	// entry is, in a heading, the task's newest entry on the page.
	entry   consent.Entry
	heading *taskHeading
}

type taskHeading struct {
	store.TaskSummary
	// sites are those of the task's entries on the page, the latest first.
	sites []string
	// state is zero once the task has ended.
	state badge
}

// groupByTask takes entries, newest first, and puts those of each task under one heading, where its newest one stood.
// An entry that belongs to no task keeps its place. The headings have only their sites.
func groupByTask(entries []consent.Entry) []logLine {
	var groups [][]logLine
	groupOf := map[int64]int{} // by task
	for _, e := range entries {
		if e.Task == 0 {
			groups = append(groups, []logLine{{entry: e}})
			continue
		}
		i, seen := groupOf[e.Task]
		if !seen {
			i = len(groups)
			groupOf[e.Task] = i
			groups = append(groups, []logLine{{entry: e, heading: &taskHeading{}}})
		}
		groups[i] = append(groups[i], logLine{entry: e})
		if heading := groups[i][0].heading; e.Site != "" && !slices.Contains(heading.sites, e.Site) {
			heading.sites = append(heading.sites, e.Site)
		}
	}
	return slices.Concat(groups...)
}

// sameRow reports whether two lines stand for the same entry or the same task.
func (l logLine) sameRow(other logLine) bool {
	if l.heading != nil {
		return other.heading != nil && l.entry.Task == other.entry.Task
	}
	return other.heading == nil && l.entry.ID == other.entry.ID
}
