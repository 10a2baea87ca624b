package driver

import (
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
)

const editorsGroup = "editors"

// An editorsRequest is the text of the reply "editors", by which the page scripts ask for a way to code editors.
type editorsRequest struct {
	// Channel is the type of the events that they will send.
	Channel json.RawMessage
	// SearchMemory is set if the page has a Monaco editor, and no global variable leads to it.
	SearchMemory bool
}

// connectEditors starts editor-apis.js in the world of the page's own scripts.
// A page can make that fail. The page scripts then find that the editor does not answer, and say so.
func connectEditors(ctx context.Context, d *Document, requestText string) error {
	var request editorsRequest
	if err := json.Unmarshal([]byte(requestText), &request); err != nil {
		return err
	}
	defer link.Send(d.Session.link, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: editorsGroup})
	node, err := describeNode(ctx, d, 0)
	if err != nil {
		return err
	}
	resolve := dom.ResolveNodeParams{BackendNodeID: node.BackendNodeID, ObjectGroup: editorsGroup}
	document, err := call(ctx, d.Session, QuickTimeout, dom.ResolveNode, resolve)
	if err != nil {
		return err
	}
	arguments := []*runtime.CallArgument{{Value: jsonv2.Value(request.Channel)}}
	if request.SearchMemory {
		if maps := everyMap(ctx, d, document.Object.ObjectID); maps != "" {
			arguments = append(arguments, &runtime.CallArgument{ObjectID: maps})
		}
	}
	_, err = callFunction(ctx, d, WorkTimeout, runtime.CallFunctionOnParams{
		ObjectID:            document.Object.ObjectID,
		FunctionDeclaration: "function (channel, maps) { (" + scripts.EditorAPIs() + ")(channel, maps) }",
		Arguments:           arguments,
	})
	return err
}

// everyMap returns an array of all the Maps in an object's world, or "" if they cannot be listed.
func everyMap(ctx context.Context, d *Document, inWorld runtime.RemoteObjectID) runtime.RemoteObjectID {
	getter := runtime.CallFunctionOnParams{ObjectID: inWorld, FunctionDeclaration: "function () { return Map.prototype }"}
	prototype, err := callFunction(ctx, d, QuickTimeout, getter)
	if err != nil || prototype.Result == nil {
		return ""
	}
	query := runtime.QueryObjectsParams{PrototypeObjectID: prototype.Result.ObjectID, ObjectGroup: editorsGroup}
	found, err := call(ctx, d.Session, WorkTimeout, runtime.QueryObjects, query)
	if err != nil || found.Objects == nil {
		return ""
	}
	return found.Objects.ObjectID
}
