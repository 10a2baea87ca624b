package consent

import (
	"maps"
	"slices"
)

// A crossing is a write to one site by a client that has read something else.
// From is an origin, or the name of the scope [HistoryRead] or [BookmarksRead].
type crossing struct{ from, to string }

// source returns what a task has read once it has used n, in the form of a crossing's from. It may be empty.
func (n Need) source() string {
	if n.Scope == HistoryRead || n.Scope == BookmarksRead {
		return string(n.Scope)
	}
	return n.Origin
}

// crossings lists the crossings in r that the user has not yet allowed in this task.
func (g *Gate) crossings(r Request) []crossing {
	t := g.liveTask(r.Client)
	var found []crossing
	for _, from := range r.CarriesBetween {
		for _, to := range r.CarriesBetween {
			if c := (crossing{from, to}); from != to && (t == nil || !t.crossed[c]) {
				found = append(found, c)
			}
		}
	}
	if t == nil {
		return found
	}
	for _, to := range r.writesTo() {
		for _, from := range slices.Sorted(maps.Keys(t.read)) {
			if r.Profile.Clean() && !t.guarded[from] && !isPrivate(to) {
				continue // from one public page to another, with nothing of the user's to carry or to misuse
			}
			if c := (crossing{from, to}); from != to && from != Blank && !t.crossed[c] && !r.planJoins(c) && !r.Client.permit.joins(c) {
				found = append(found, c)
			}
		}
	}
	return found
}

// warning words one of r's crossings. All those that r asks for ahead have the same warning.
func (c crossing) warning(r Request) Message {
	switch {
	case slices.Contains(r.CarriesBetween, c.from) && slices.Contains(r.CarriesBetween, c.to):
		var sites []Message
		for _, origin := range r.CarriesBetween {
			sites = append(sites, Verbatim(shownSite(origin)))
		}
		return Say("warning.carry", "In this task it may copy what it reads on any of these sites to the others: {{.Sites}}").
			With("Sites", Join(", ", sites...))
	case c.from == string(HistoryRead):
		return Say("warning.crossingHistory", "Earlier in this task it read your history")
	case c.from == string(BookmarksRead):
		return Say("warning.crossingBookmarks", "Earlier in this task it read your bookmarks")
	}
	return Say("warning.crossing", "Earlier in this task it read {{.Site}}").With("Site", shownSite(c.from))
}

func shownSite(origin string) string {
	before, domain, after := SplitSite(origin)
	return before + domain + after
}
