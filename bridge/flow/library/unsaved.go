package library

import (
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
)

// addOrKeep stores a recording. One that cannot be stored, as on a full disk, is kept in memory with its passwords.
func (l *Library) addOrKeep(draft convert.Imported) (id string, err error) {
	added, err := l.addRecorded(draft)
	if err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.unsaved = append(l.unsaved, draft)
		return "", fmt.Errorf("it cannot be stored yet, and is kept until Tabwarden quits: %w", err)
	}
	return added.ID, nil
}

// Unsaved lists the recordings that could not be stored, the oldest first. They must not be changed.
func (l *Library) Unsaved() []*flow.Flow {
	l.mu.Lock()
	defer l.mu.Unlock()
	var flows []*flow.Flow
	for _, draft := range l.unsaved {
		flows = append(flows, draft.Flow)
	}
	return flows
}

// SaveUnsaved tries again to store those recordings.
func (l *Library) SaveUnsaved() error {
	l.mu.Lock()
	waiting := l.unsaved
	l.unsaved = nil
	l.mu.Unlock()
	for i, draft := range waiting {
		if _, err := l.addRecorded(draft); err != nil {
			l.mu.Lock()
			l.unsaved = slices.Concat(waiting[i:], l.unsaved)
			l.mu.Unlock()
			l.config.Changed(false)
			return err
		}
	}
	return nil
}
