package i18n

// These follow the sentences that bridge/browser and bridge/flow build. In Russian an element is always in the accusative.

var actions = []string{
	"Click {{.Element}}", "Double-click {{.Element}}", "Triple-click {{.Element}}", "Right-click {{.Element}}", "Middle-click {{.Element}}",
	"Point at {{.Element}}", "Drag {{.Element}} to {{.Element2}}", "Type {{.Text}} into {{.Element}}", "Type into {{.Element}}",
	"Choose {{.Text}} in {{.Element}}", "Set {{.Element}} to {{.Text}}", "Clear {{.Element}}", "Tick {{.Element}}", "Untick {{.Element}}",
	"{{.Keys}} in {{.Element}}", "{{.Keys}} on {{.Element}}", "{{.Keys}}", "Give {{.File}} to {{.Element}}", "Scroll to {{.Element}}",
	"Scroll {{.Element}}", "Scroll {{.Element}} to {{.Number}} across and {{.Number2}} down",
	"Scroll by {{.Number}} pixels across and {{.Number2}} down", "Open {{.Text}}", "Open {{.Text}} in a new tab",
	"Open {{.Text}} in a new window", "Open {{.Text}} in place of your tab {{.Text2}}", "Go back", "Go forward", "Go back from {{.Text}}",
	"Go forward from {{.Text}}", "Reload {{.Element}}", "Go on from {{.Word}} to {{.Word2}}", "Load a page again that was the answer to a form",
	"Read {{.Element}}", "Read {{.Subject}}", "Look at this page", "Look for the element {{.Text}}", "Take a picture of {{.Element}}",
	"Take a picture, since the flow failed, of {{.Element}}", "Record a GIF of {{.Element}}", "Watch for the text {{.Text}} in {{.Element}}",
	"Wait {{.Number}} s on {{.Element}}", "Wait for a download from this site", "Give out the path of the download {{.Text}}",
	"Have you point at {{.Text}} in this page", "List the titles and addresses of your open tabs",
	"Search the text of your open tabs for {{.Text}}", "Go on in the tab {{.Text}} on {{.Word}}", "Go on in {{.Text}} on {{.Word}}",
	"Switch to the tab {{.Text}} on {{.Word}}", "Close the tab {{.Text}} on {{.Word}}", "Close the tab", "Close {{.Number}} tabs",
	"Go to tab {{.Number}}", "Go to the tab whose address contains {{.Text}}", "Go to the tab whose title contains {{.Text}}",
	"Accept {{.Dialog}}", "Dismiss {{.Dialog}}", "Answer {{.Dialog}} with {{.Text}}", "Run this script: {{.Text}}", "Run the script {{.Text}}",
	"Send the command {{.Text}} to the script in this page", "Send a {{.Word}} request to {{.Text}}",
	"Leave this script in the page until the page is left or the task ends, when the page is reloaded: {{.Text}}",
	"Run the script in {{.File}}", "Read this page's console", "List this page's requests",
	"Read request {{.Number}} of this page, and what it returned", "Measure this page's performance",
	"Reload this page and measure its performance", "Read the performance trace of this site",
	"Resize to {{.Number}} × {{.Number2}} the tab {{.Text}} on {{.Word}}", "Emulate this in the tab, until the task ends",
	"Import and publish {{.Text}}, so that agents can ask to run it", "Record this page's requests",
	"Record this page's requests and what they return", "Stop recording, and read the requests of this site",
	"Read your history from {{.Date}} to {{.Date2}}", "List your bookmarks", "Search your bookmarks for {{.Text}}",
	"Bookmark {{.Text}} as {{.Text2}}", "Delete the bookmark {{.Text}}", "Delete these bookmarks",
	"Use the scopes below without asking each time", "Do this step", "Do these {{.Number}} steps in order", "Run the flow {{.Text}}, of 1 step",
	"Run the flow {{.Text}}, of {{.Number}} steps", "Record what you do on this site",
	"Record what you do in {{.Text}} on {{.Word}} and in tabs that open after it, until you stop. Blocked sites are left out. A password goes to your keyring, never into the flow",
	"Take the element that you click next as a step's target", "If {{.Text}}", "For each {{.Word}} in {{.Text}}", "Wait {{.Word}}",
	"Wait until {{.Condition}}", "Check that {{.Condition}}", "Pair a new client named {{.Text}}",
	"Give a program the token of the client {{.Text}}, with all that you have allowed it",
	"Publish {{.Text}}, so that agents can ask to run it", "Give out a link that pairs the assistant", "Have the assistant use no model",
	"Have the assistant send your messages, and the pages that it reads, to the model at {{.Word}}", "Call {{.Word}}",
	"Read the next part of the result of: {{.Action}}", "{{.Action}} with {{.Word}} held", "{{.Action}} and record its requests",
	"{{.Action}} and record its requests and what they return", "{{.Action}} and save it as {{.Text}}", "{{.Action}}, and save it as {{.Word}}",
	"{{.Action}}, where it matches {{.Text}}", "{{.Action}} in the folder {{.Text}}", "{{.Action}}. It gives the reason {{.Text}}",
	"{{.Action}}, and let pages on {{.Word}} call Tabwarden",
}

var keys = []string{
	"Press {{.Word}}", "Press {{.Word}} {{.Number}} times", "Type {{.Text}}", "Type {{.Text}} key by key", "{{.Keys}}, then press {{.Word}}",
	"{{.Keys}}, then type {{.Text}}",
}

var elements = []string{
	"{{.Text}}", "{{.Role}} {{.Text}}", "unnamed {{.Role}} {{.Text}}", "{{.Element}} (shown as {{.Text}})", "{{.Element}} near {{.Text}}",
	"this page", "the page", "the whole page", "a frame in this page", "the page {{.Text}}", "the element {{.Text}}",
}

var roles = []string{
	"button", "link", "field", "search field", "number field", "list", "listbox", "listitem", "option", "checkbox", "radio", "switch", "slider",
	"tab", "menuitem", "heading", "img", "row", "cell", "element",
}

var files = []string{
	"the file {{.Text}}", "the file {{.Text}} ({{.Number}} bytes)", "the file at {{.Text}}", "{{.File}} named {{.Text}}",
}

var dialogs = []string{
	"the page's dialog", "the page's alert {{.Text}}", "the page's confirm {{.Text}}", "the page's prompt {{.Text}}",
	"leaving the page, which has changes that are not saved",
}

var subjects = []string{
	"the page's address", "the page's title", "the text of {{.Element}}", "the value of {{.Element}}", "the tick of {{.Element}}",
	"the count of {{.Element}}", "the count, shown or not, of {{.Element}}", "the attribute {{.Text}} of {{.Element}}",
	"the table in {{.Element}}", "every match of {{.Element}}", "the text of every match of {{.Element}}",
	"the attribute {{.Text}} of every match of {{.Element}}",
}

var conditions = []string{
	"{{.Text}}", "the script {{.Text}} gives true", "{{.Element}} is shown", "{{.Element}} is there", "{{.Element}} is gone",
	"{{.Subject}} is {{.Text}}", "{{.Subject}} is not {{.Text}}", "{{.Subject}} contains {{.Text}}", "{{.Subject}} does not contain {{.Text}}",
	"{{.Subject}} matches {{.Text}}", "{{.Subject}} is at least {{.Text}}", "{{.Subject}} is at most {{.Text}}",
}
