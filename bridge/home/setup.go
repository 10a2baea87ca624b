package home

// Connections lists the clients' configurations that hold an entry for this home.
func (d Dir) Connections() string { return d.join("connections.json") }

// Backups keeps each client's configuration as it was before a change.
func (d Dir) Backups() string { return d.join("backups") }

// Session notes how the desktop was last reached.
func (d Dir) Session() string { return d.join("session.json") }

// StartLog takes what an app that was started with no terminal says outside its log, such as why it cannot start.
func (d Dir) StartLog() string { return d.join("start.log") }

// Report is the bug report that "tabwarden doctor --report" writes.
func (d Dir) Report() string { return d.join("report.txt") }
