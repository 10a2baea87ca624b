package transfer

import (
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/scripts"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// dropGroup names the handles of a drop. A tab's turn lets only one run at a time.
const dropGroup = "drop"

var errDropIgnored = fault.New(fault.BadArgument, "the element is no file input, and the page did not take the file "+
	"when it was dropped there. Name the upload button or the input[type=file], which may be hidden.")

// drop drops the file on the element, and makes sure that the page has taken it.
func (u *upload) drop() error {
	pass := u.run.Pass
	doc := u.el.Doc
	release := runtime.ReleaseObjectGroupParams{ObjectGroup: dropGroup}
	defer driver.Post(pass.ForCleanup(), doc.Session, runtime.ReleaseObjectGroup, release)
	document, err := doc.ResolveInMainWorld(pass, 0, dropGroup)
	if err != nil {
		return err
	}
	watch, err := doc.CallFunction(pass, driver.QuickTimeout, runtime.CallFunctionOnParams{
		ObjectID:            document,
		FunctionDeclaration: "function () { return " + scripts.DropWatch() + "() }",
	})
	if err != nil {
		return err
	}
	dropErr := u.give(byDrop, "dropFile")
	taken, err := doc.CallFunction(pass.ForCleanup(), driver.QuickTimeout, runtime.CallFunctionOnParams{
		ObjectID:            watch.Result.ObjectID,
		FunctionDeclaration: "function () { return this.end() }",
		AwaitPromise:        new(true),
	})
	switch {
	case dropErr != nil:
		return dropErr
	case err == nil && string(taken.Result.Value) == "false":
		return errDropIgnored
	}
	return err
}
