package input

import (
	"context"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// refuseUnfitValue fails, before anyone is asked, if an element cannot take a value.
// That tells what the element is, so on a page that the client may not read it is found out after the approval.
func refuseUnfitValue(
	ctx context.Context, call *approval.Call, target approval.Target, el *driver.Element, value string,
) error {
	// An earlier step of a batch may change what a selector matches.
	mayBeAnother := call.IsDryRun() && target.Ref == ""
	if el.Doc == nil || mayBeAnother || !call.MayRead(el.Doc.Tab.Browser, el.Doc.Origin) {
		return nil
	}
	if isTickable(el) {
		return checkTickValue(el, el.Checked && !call.IsDryRun(), value)
	}
	if el.TakesAnyLine && !strings.ContainsAny(value, "\r\n") {
		return nil
	}
	_, err := el.Doc.Find(ctx, driver.Args{"id": el.ID, "mustTake": value})
	if fault.CodeOf(err) == fault.BadArgument {
		return err
	}
	return nil // the action itself meets any other failure
}
