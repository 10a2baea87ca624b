package devtools

import "github.com/tabwarden/tabwarden/bridge/fault"

// Vocabulary words hints with the names of these tools and their arguments.
func Vocabulary() fault.Vocabulary {
	return fault.Vocabulary{
		fault.AnswerDialog:       "Answer it with handle_dialog.",
		fault.AnswerOrAskUser:    "Answer with handle_dialog, or ask the user to.",
		fault.AnswerToLeave:      "Answer with handle_dialog; accepting goes on.",
		fault.ClickOrUpload:      "Click it instead, or use upload_file for a file input.",
		fault.CloseBusyTab:       "Close the tab with close_page.",
		fault.FillLongText:       "Enter a long text with fill.",
		fault.GiveFile:           "The page asked for a file. Give it one with upload_file.",
		fault.HandOver:           "Ask them to do so in that tab. Then read the page.",
		fault.ListOrOpenTab:      "List the tabs with list_pages, or open one with new_page.",
		fault.ListTabs:           "List the tabs with list_pages.",
		fault.MendScript:         "Mend it and call again.",
		fault.MendSelector:       "Mend it, or use a uid from take_snapshot.",
		fault.MendSlowScript:     "Mend it.",
		fault.OpenIsolated:       "For a site that needs no sign-in, open it with new_page and an isolatedContext.",
		fault.OpenLinkAddress:    "open its address with navigate_page",
		fault.PressEnterInstead:  "Leave out the line break, and press Enter with type_text.",
		fault.ReadForFreshRefs:   "Read the page again for fresh uids.",
		fault.ReloadCrashedTab:   `Reload it with navigate_page and type "reload".`,
		fault.ReloadOrOpen:       "Reload it, or open another address, with navigate_page.",
		fault.RetryOrCloseTab:    "Try again, or close it with close_page.",
		fault.ScrollOrUseRef:     "Scroll there first, or use a uid.",
		fault.TakeRefFromOutline: "Take one such as ref_7 from take_snapshot.",
		fault.UseRef:             "Use a uid from take_snapshot.",
		fault.WakeTab:            `Wake it with navigate_page and type "reload".`,
		fault.WordForRef:         "uid",
	}
}
