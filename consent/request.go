package consent

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// A Client is whoever makes a call.
type Client struct {
	// ID is set for a paired client, whose token was checked, and empty for an unverified one.
	ID string
	// Name is the name that the user gave a paired client. For any other it is only a claim.
	Name string
	// Session is an MCP session id that we issued, or what the server knows an unverified caller by in place of one.
	// It may be empty.
	Session string
	// Origin is set when the caller is a web page.
	Origin string
	// Program names the executable of an unverified caller, as the system reports it. It may be empty.
	Program string

	// builtIn marks a part of Tabwarden, which holds no grant beyond a task.
	builtIn bool
	// inPerson marks the client of [InPerson].
	inPerson bool
	// permit is set for the client of [Permit.Client].
	permit *Permit
}

// The names of the clients that are parts of Tabwarden.
var (
	commandLineName = Say("client.commandLine", "The command line")
	extensionName   = Say("client.extension", "The browser extension")
	flowEditorName  = Say("client.flowEditor", "The flow editor")
)

// CommandLine is the client of the commands that reach the running app.
func CommandLine() Client {
	return Client{ID: "command line", Name: commandLineName.String(), builtIn: true}
}

func browserExtension() Client {
	return Client{ID: "extension", Name: extensionName.String(), builtIn: true}
}

// FlowEditor is the client through which the user records a flow from the browser's popup. Unlike [InPerson], it asks.
// Each session starts in the tab that the user is in.
func FlowEditor(session string) Client {
	return Client{ID: "flow editor", Name: flowEditorName.String(), Session: session, builtIn: true}
}

// Paired reports whether the client showed a valid token.
func (c Client) Paired() bool { return c.ID != "" }

// Label names the client for people.
func (c Client) Label() string { return c.Wording().String() }

// Wording is Label as a message. A name that the user or the client chose is never translated.
func (c Client) Wording() Message {
	name := Plain(c.Name, 40)
	switch {
	case c.permit != nil:
		return c.permit.name()
	case c.builtIn && c.ID == CommandLine().ID:
		return commandLineName.Or(name)
	case c.builtIn && c.ID == browserExtension().ID:
		return extensionName.Or(name)
	case c.builtIn:
		return flowEditorName.Or(name)
	case c.Paired():
		return Verbatim(name)
	case c.Origin != "":
		return Say("client.webPage", "Unverified: a page on {{.Site}}").With("Site", Plain(c.Origin, 300))
	}
	claim := Say("client.nameless", "Unverified: gives no name")
	if name != "" {
		// Without our quotation marks, a name cannot pass for the system's word on the program.
		claim = Say("client.unverified", "Unverified: calls itself {{.Name}}").With("Name", straightQuotes(name))
	}
	if c.Program == "" {
		return claim
	}
	return Say("client.program", "{{.Client}} (program {{.Program}})").
		With("Client", claim).
		With("Program", Quote(c.Program, 40))
}

// Key is the same for two clients if they share a task. Callers with neither a token nor a
// session cannot be told apart: they share one task, in which nothing is ever granted. The server makes no such caller.
func (c Client) Key() string {
	if c.Paired() {
		return "paired " + c.ID
	}
	return "session " + c.Session + " " + c.Origin
}

func (c Client) recognisable() bool { return c.Paired() || c.Session != "" }

// A Profile is one profile of one browser.
type Profile struct {
	ID    string
	Label string // for example: Chrome, profile “Work”
	// Wording is Label as a message. It may be empty.
	Wording Message
}

// A Request describes one action to the gate.
type Request struct {
	Client  Client
	Profile Profile
	Tool    string
	// Site is the origin that the action is mainly about, if any.
	Site string
	// Verb completes "CLIENT wants to": for example "click in your browser".
	Verb string
	// Action says in one sentence exactly what will happen. Outside text in it has been through [Quote].
	Action string
	// Detail is what is too long for the sentence: code, a request, a list of steps.
	Detail string
	// Wording holds Verb, Action, Detail and Warnings as messages. [Request.SetWording] keeps the two in step.
	Wording Wording
	// Unlogged keeps Detail out of the record, because it may hold what the user types.
	Unlogged bool
	// Locators find the target element again: by role and name, test id, CSS.
	Locators map[string]string
	Needs    []Need
	// Warnings are reasons to ask even if grants cover every need.
	Warnings []string
	// Effect is set when the action, or the request that the page is about to send, is known to change Site.
	Effect Effect
	// SendsTo is an origin to which the action carries data although its scopes only read.
	SendsTo string
	// Binding identifies the tab, document, element and arguments. Equal bindings make identical calls.
	Binding string
	// Call identifies the tool and its arguments, whatever the page shows. It may be empty.
	Call string
	// Picture draws the page for the dialog. It may be nil, and may return nil.
	Picture func(context.Context) []byte
	// Scene is Picture with what is needed to crop it. It may be nil.
	Scene func(context.Context) Scene
	// ShowTab brings the tab on screen, for a user who does the step themselves. It may be nil.
	ShowTab func()
	// Pin keeps the tab and its refs alive for as long as a prompt or a ticket waits for a retry.
	// It may be nil. Neither it nor unpin may block or call the gate.
	Pin func() (unpin func())
	// Within is the approval of the call that this action is a step of. What that covered is not asked again.
	Within *Pass
	// Plan is set if the request is a whole flow.
	Plan *Plan
	// Step says which step of the plan in Within this is. The warnings that were listed for it are not asked again.
	Step string
	// Redirect offers [PassThrough].
	Redirect bool
	// Untickable lets the user leave some of the sites out. The action must keep to [Pass.Needs].
	Untickable bool
	// GrantOnly asks for a task's grants and runs nothing.
	GrantOnly bool
	// CarriesBetween asks, with GrantOnly, that text may move between these origins for the rest of the task.
	CarriesBetween []string
	// Since is when the call arrived. The wait for an answer counts from then, and any later Stop refuses it.
	Since time.Time
}

func (r Request) identity() string {
	call := []string{r.Client.Key(), r.Profile.ID, r.Tool, r.Binding, r.Action, string(r.Effect)}
	return fmt.Sprintf("%q %q %q %q", call, r.Needs, r.Warnings, r.CarriesBetween)
}

// origins lists every site that the request touches.
func (r Request) origins() []string {
	var origins []string
	if r.Site != "" {
		origins = append(origins, r.Site)
	}
	for _, n := range r.Needs {
		if n.Origin != "" && !slices.Contains(origins, n.Origin) {
			origins = append(origins, n.Origin)
		}
	}
	return append(origins, r.CarriesBetween...)
}

// writesTo lists the sites to which the request can carry data.
func (r Request) writesTo() []string {
	if r.Plan != nil { // its values go wherever it does
		return r.origins()
	}
	var origins []string
	if r.SendsTo != "" {
		origins = append(origins, r.SendsTo)
	}
	for _, n := range r.Needs {
		if scopeRules[n.Scope].writes && !r.GrantOnly {
			origins = append(origins, n.Origin)
		}
	}
	return origins
}
