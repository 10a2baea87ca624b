package driver

// Marks are what the page scripts draw to show the user that an agent is at work. A screenshot leaves them out.

// Mark calls a method of the page scripts that draws marks. It waits for a screenshot that is being taken.
func (d *Document) Mark(pass Pass, method string, argument any) error {
	d.Tab.marking.Lock()
	defer d.Tab.marking.Unlock()
	d.marked.Store(true)
	return d.Do(pass, method, argument)
}

// hideMarks keeps the marks out of all the tab's documents until show is called.
// It does not wait, since a screenshot asks each document that it shows for its secret fields first.
func (t *Tab) hideMarks(pass Pass) (show func()) {
	t.marking.Lock()
	var hidden []*Document
	for _, d := range t.frames.allDocuments() {
		if d.marked.Load() {
			d.Post(pass, "setMarksHidden", true)
			hidden = append(hidden, d)
		}
	}
	return func() {
		defer t.marking.Unlock()
		for _, d := range hidden {
			d.Post(pass.ForCleanup(), "setMarksHidden", false)
		}
	}
}
