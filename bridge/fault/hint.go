package fault

// A Hint is the part of a failure that depends on the agent's set of tools, mostly what to do next.
// Pass one to [New] as an argument. Its value is its id, which the page scripts use too.
type Hint string

// The hints.
const (
	AnswerDialog       Hint = "answerDialog"
	AnswerOrAskUser    Hint = "answerOrAskUser"
	AnswerToLeave      Hint = "answerToLeave"
	ClickOrUpload      Hint = "clickOrUpload"
	CloseBusyTab       Hint = "closeBusyTab"
	FillLongText       Hint = "fillLongText"
	GiveFile           Hint = "giveFile"
	HandOver           Hint = "handOver"
	ListOrOpenTab      Hint = "listOrOpenTab"
	ListTabs           Hint = "listTabs"
	MendScript         Hint = "mendScript"
	MendSelector       Hint = "mendSelector"
	MendSlowScript     Hint = "mendSlowScript"
	OpenIsolated       Hint = "openIsolated"
	OpenLinkAddress    Hint = "openLinkAddress"
	PressEnterInstead  Hint = "pressEnterInstead"
	ReadForFreshRefs   Hint = "readForFreshRefs"
	ReloadCrashedTab   Hint = "reloadCrashedTab"
	ReloadOrOpen       Hint = "reloadOrOpen"
	RetryOrCloseTab    Hint = "retryOrCloseTab"
	ScrollOrUseRef     Hint = "scrollOrUseRef"
	TakeRefFromOutline Hint = "takeRefFromOutline"
	UseRef             Hint = "useRef"
	WakeTab            Hint = "wakeTab"
	// WordForRef is what the tools call the name of an element.
	WordForRef Hint = "wordForRef"
)

// A Vocabulary words hints for one set of tools. A hint that it lacks keeps Tabwarden's own words.
type Vocabulary map[Hint]string

var ownVocabulary = Vocabulary{
	AnswerDialog:       "Answer it with chrome_handle_dialog.",
	AnswerOrAskUser:    "Answer with chrome_handle_dialog, or ask the user to.",
	AnswerToLeave:      "Answer with chrome_handle_dialog; accepting goes on.",
	ClickOrUpload:      "Click it instead, or use chrome_upload_file for a file input.",
	CloseBusyTab:       "Close the tab with chrome_close_tabs.",
	FillLongText:       "Enter a long text with chrome_fill_or_select.",
	GiveFile:           "The page asked for a file. Give it one with chrome_upload_file.",
	HandOver:           "Hand that tab over to them with chrome_ask_user. Then read the page.",
	ListOrOpenTab:      "List the tabs with get_windows_and_tabs, or open one with chrome_navigate.",
	ListTabs:           "List the tabs with get_windows_and_tabs.",
	MendScript:         "Mend it; it is the body of an async function, and needs a return.",
	MendSelector:       "Mend it, or use a ref from chrome_read_page.",
	MendSlowScript:     "Mend it, or pass a longer timeoutMs.",
	OpenIsolated:       "For a site that needs no sign-in, open it with chrome_navigate and isolated: true.",
	OpenLinkAddress:    "open its address with chrome_navigate",
	PressEnterInstead:  "Leave out the line break, and press Enter with chrome_keyboard.",
	ReadForFreshRefs:   "Read the page again for fresh refs.",
	ReloadCrashedTab:   "Reload it with chrome_navigate and refresh: true.",
	ReloadOrOpen:       "Reload it, or open another address, with chrome_navigate.",
	RetryOrCloseTab:    "Try again, or close it with chrome_close_tabs.",
	ScrollOrUseRef:     "Scroll there first, or use a ref.",
	TakeRefFromOutline: "Take one such as ref_7 from chrome_read_page.",
	UseRef:             "Use a ref from chrome_read_page.",
	WakeTab:            "Wake it with chrome_navigate and refresh: true.",
	WordForRef:         "ref",
}

// String words the hint for Tabwarden's own tools.
func (h Hint) String() string { return ownVocabulary[h] }

// Hint words a hint in this vocabulary.
func (v Vocabulary) Hint(hint Hint) string {
	if words, has := v[hint]; has {
		return words
	}
	return hint.String()
}
