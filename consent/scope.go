// Package consent decides whether an action may run in the user's browser.
//
// A [Request] says who asks and what the action needs. The [Gate] checks it
// against blocks and grants, asks a [Prompter] about the rest, writes the
// decision to a [Record], and only then hands out a [Pass]. Anything unknown,
// unanswered or broken is a [Refusal].
package consent

// A Scope is one kind of power over a browser.
type Scope string

// The scopes. Their spellings are stored and shown to programs.
const (
	TabsList       Scope = "tabs.list"
	TabsManage     Scope = "tabs.manage"
	TabsSearch     Scope = "tabs.search"
	PageRead       Scope = "page.read"
	PageAct        Scope = "page.act"
	NetworkObserve Scope = "network.observe"
	PageScript     Scope = "page.script"
	NetworkSend    Scope = "network.send"
	FilesUpload    Scope = "files.upload"
	FilesDownload  Scope = "files.download"
	HistoryRead    Scope = "history.read"
	BookmarksRead  Scope = "bookmarks.read"
	BookmarksWrite Scope = "bookmarks.write"
	// CleanBrowser is asked for only in the profile of [CleanProfile].
	CleanBrowser Scope = "browser.clean"
	// FlowsRecord is asked for by the user alone: no tool maps to it.
	FlowsRecord Scope = "flows.record"
)

// A lifetime is how long an answer may outlast its call.
type lifetime int

const (
	forOnce lifetime = iota
	forTask
	forDays
)

type scopeRule struct {
	words   string
	longest lifetime
	perSite bool
	writes  bool // it can carry data to its site
}

var scopeRules = map[Scope]scopeRule{
	TabsList:       {words: "See the titles and addresses of your open tabs", longest: forTask},
	TabsManage:     {words: "Switch to, close or resize your tabs", longest: forTask},
	TabsSearch:     {words: "Search the text of your open tabs on the sites listed", longest: forTask, perSite: true},
	PageRead:       {words: "Open and read pages on this site, as you", longest: forDays, perSite: true},
	PageAct:        {words: "Click and type on this site, as you", longest: forTask, perSite: true, writes: true},
	NetworkObserve: {words: "Watch this site's requests and console", longest: forTask, perSite: true},
	PageScript:     {words: "Run code on this site, as you", perSite: true, writes: true},
	NetworkSend:    {words: "Send any request to this site, as you", perSite: true, writes: true},
	FilesUpload:    {words: "Send this file", perSite: true, writes: true},
	FilesDownload:  {words: "Save this file", perSite: true},
	HistoryRead:    {words: "Search your history", longest: forTask},
	BookmarksRead:  {words: "See your bookmarks", longest: forTask},
	FlowsRecord:    {words: "Watch what you do in the browser, to make a flow of it"},
	BookmarksWrite: {words: "Change your bookmarks", longest: forTask},
	CleanBrowser:   {words: "Work on any public site in the clean browser", longest: forTask},
}

// Words says in plain language what the scope allows.
func (s Scope) Words() string { return scopeRules[s].words }

// PerSite reports whether the scope is granted for one origin, rather than for a whole browser profile.
func (s Scope) PerSite() bool { return scopeRules[s].perSite }

// A Need is a scope on one origin. Origin is empty unless the scope is [Scope.PerSite].
type Need struct {
	Scope  Scope  `json:"scope"`
	Origin string `json:"origin,omitempty"`
}

func (n Need) valid() bool {
	rule, known := scopeRules[n.Scope]
	return known && rule.perSite == (n.Origin != "")
}

func (n Need) longest() lifetime {
	if (n.Scope == PageScript || n.Scope == NetworkSend) && IsLoopback(n.Origin) {
		return forTask
	}
	return scopeRules[n.Scope].longest
}

// Includes reports whether whoever holds n also holds other.
func (n Need) Includes(other Need) bool {
	return n == other || n.Scope == PageAct && other == Need{PageRead, n.Origin} || n.Scope == CleanBrowser && other.public()
}
