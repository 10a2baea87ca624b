package i18n

// phrases holds the English that can be translated, by kind. A slot such as {{.Element}} takes a phrase of that kind.
var phrases = map[string][]string{
	"Verb": verbs, "Warning": warnings, "Basis": bases, "Client": clients, "Browser": browsers, "Outcome": outcomes, "Source": sources,
	"Action": actions, "Keys": keys, "Element": elements, "Role": roles, "File": files, "Dialog": dialogs, "Subject": subjects, "Condition": conditions,
}

var verbs = []string{
	"read a page in your browser", "open a page in your browser", "click in your browser", "type in your browser", "drag in your browser",
	"run code in your browser", "watch a site in your browser", "answer a dialog in your browser", "close tabs in your browser",
	"follow a redirect in your browser", "do several things in your browser", "run a flow in your browser", "send a request from your browser",
	"send a file from your browser", "send a form again", "arrange your tabs", "see your open tabs", "search your open tabs",
	"work in one of your tabs", "search your history", "see your bookmarks", "change your bookmarks", "save a file",
	"learn where a download is saved", "read more of a long result", "get access for a task", "change how a page sees your device",
	"record a flow", "have you pick an element", "change Tabwarden's set-up",
}

var warnings = []string{
	"This is a password, card or one-time-code field.", "This pastes whatever is on your clipboard.", "The page asks for a confirmation.",
	"This looks like sending something.", "This looks like paying.", "This looks like deleting something.",
	"This looks like authorising something.", "This link opens another program.", "This sends the form again.",
	"This step uses a secret, and is not on the site that the flow named for it.",
	"The flow worked this out as it ran, so you have not seen it.", "This site was not in the flow that you approved.",
	"Earlier in this task it read {{.Word}}", "It uses your secret {{.Text}} on {{.Word}}.",
	"It uses your secret {{.Text}} on a site that it finds as it runs.",
}

var bases = []string{
	"allowed for this task", "allowed for this call", "allowed until {{.Date}}", "your answer", "your answer, after the call had given up",
	"your late answer to the same call", "the user said no", "the user did not answer in time", "the user blocked this site",
	"the user muted this client",
}

var clients = []string{
	"The command line", "The flow editor", "Unverified: gives no name", "Unverified: a page on {{.Name}}", "Unverified: calls itself {{.Name}}",
}

var browsers = []string{
	"Clean browser", "{{.Name}}, profile {{.Text}}", "Chrome at {{.Word}}",
}

var outcomes = []string{
	"Access off", "Denied", "Approval pending", "No browser", "No such tab", "Not found", "Stale ref", "Covered", "Disabled", "Page changed",
	"Dialog open", "Tab unresponsive", "Navigation failed", "Timeout", "Outcome unknown", "Bad argument", "Too large", "Unsupported",
	"Script failed", "Request failed", "Flow failed", "Not run", "Running",
}

var sources = []string{
	"the editor", "a recording", "the activity log", "an agent's actions",
}
