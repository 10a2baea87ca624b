package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	cdpinput "github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

var errUserMovedFocus = fault.New(fault.PartlyDone,
	"some keys were sent, and then the user moved the focus. Read the field, and send only what it lacks.")

// Press sends keys to a target, or to the element that has the focus, with a pause between them.
// Whenever the focus moves, the keys that are left go through the gate again, judged by their new element.
func Press(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target,
	strokes []keys.Stroke, gap time.Duration,
) (Touch, error) {
	if len(strokes) == 0 || len(strokes) > keys.MaxStrokes {
		return Touch{}, fault.New(fault.BadArgument,
			"a call takes 1 to %d keys. Name keys like Enter or Ctrl+A, or give a text.", keys.MaxStrokes)
	}
	var all Touch
	for sent := 0; sent < len(strokes); {
		result, count, err := pressGroup(ctx, call, where, target, strokes[sent:], gap)
		if err != nil && sent > 0 {
			done := fmt.Sprintf("%d of the %d keys were sent", sent+count, len(strokes))
			return all, approval.Partly(err, done, "send only the keys that are left")
		}
		if err != nil {
			return all, err
		}
		all.Effect = action.Combine(all.Effect, result.Effect)
		all.Element = cmp.Or(all.Element, result.Element)
		sent += count
		target = approval.Target{}
		if sent < len(strokes) { // after the last key, nothing may say that the step was not done
			call.BeginPart()
		}
	}
	return all, nil
}

// untilFocusMayMove returns the keys up to the first that is meant to move the focus or to set something off.
// Several Tabs in a row stay together.
func untilFocusMayMove(strokes []keys.Stroke) []keys.Stroke {
	last := slices.IndexFunc(strokes, func(s keys.Stroke) bool { return s.Key() == "Tab" || s.Key() == "Enter" })
	if last < 0 {
		return strokes
	}
	for last+1 < len(strokes) && strokes[last].Key() == "Tab" && strokes[last+1].Key() == "Tab" {
		last++
	}
	return strokes[:last+1]
}

// pressGroup has the first of some keys approved for one element, and sends them for as long as the focus stays on it
// and the user does not hold the call. It returns how many of them are dealt with.
func pressGroup(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target,
	strokes []keys.Stroke, gap time.Duration,
) (Touch, int, error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToFill)
	if err == nil && el.HoldsFocus && !target.Empty() {
		// The keys go to what has the focus inside the target, so that is what is judged.
		target = approval.Target{}
		el, err = approval.FindInPage(ctx, call, page, target, driver.ToLook)
	}
	if err != nil {
		return Touch{}, 0, err
	}
	if el.Frame {
		onFrame := fault.New(fault.BadArgument, "a frame takes no keys. Read it, and name a field in it.")
		return Touch{}, 0, approval.FailAfterRead(ctx, call, page, onFrame)
	}
	if text := codeText(strokes); el.Widget == driver.CodeEditor && text != "" {
		return insertCode(ctx, call, page, el, text)
	}
	strokes = untilFocusMayMove(strokes)
	sent := 0
	result, err := touch(ctx, call, pressAction(page, el, strokes), func(run *action.Run) (err error) {
		sent, err = sendWhileFocused(run, el, !target.Empty(), strokes, gap)
		return err
	})
	if err == nil && sent == 0 { // the action was only planned, as a step of a batch
		sent = len(strokes)
	}
	return result, sent, err
}

// codeText returns the text that some keys would type, or "" if they are rather meant as keys: if there is a named key
// among them, or only one character. A line's last Enter is left out, since it may run that line.
func codeText(strokes []keys.Stroke) string {
	var text strings.Builder
	for _, stroke := range strokes {
		switch {
		case stroke.Types():
			text.WriteString(stroke.Key())
		case stroke.Key() == "Enter" && !stroke.Modified():
			text.WriteString("\n")
		case stroke.Key() == "Tab" && !stroke.Modified():
			text.WriteString("\t")
		default:
			return ""
		}
	}
	all := text.String()
	if line := strings.TrimSuffix(all, "\n"); !strings.Contains(line, "\n") && !strokes[len(strokes)-1].Types() {
		all = line
	}
	if utf8.RuneCountInString(strings.Trim(all, "\n\t")) < 2 {
		return ""
	}
	return all
}

// insertCode puts a text at a code editor's cursor in one piece. Typed key by key, it would be indented and completed.
func insertCode(
	ctx context.Context, call *approval.Call, page approval.PageContext, el *driver.Element, text string,
) (Touch, int, error) {
	strokes, err := keys.Literal(text)
	if err != nil {
		return Touch{}, 0, err
	}
	result, err := touch(ctx, call, pressAction(page, el, strokes), func(run *action.Run) error {
		return editCode(run, el, edit{ID: el.ID, Value: text, Insert: true})
	})
	if err != nil {
		return result, 0, err
	}
	return result, len(strokes), nil
}

func pressAction(page approval.PageContext, el *driver.Element, strokes []keys.Stroke) approval.Action {
	a := approval.OnElement(PressKind{Strokes: strokes}, page, el, consent.PageAct)
	a.Arguments = fmt.Sprint(strokes) // so that a call with only the keys that are left joins this prompt
	for _, stroke := range strokes {
		a.JudgeKey(stroke)
		if stroke.Key() == "Enter" {
			a.NeedDestination()
		}
	}
	return a
}

func sendWhileFocused(
	run *action.Run, el *driver.Element, moveFocus bool, strokes []keys.Stroke, gap time.Duration,
) (sent int, err error) {
	request := driver.Args{"bound": el.AsApproved(run.Pass), "move": moveFocus, "types": strokes[0].Types()}
	focusedID, err := driver.Run[int](run.Pass, el.Doc, driver.QuickTimeout, "focus", request)
	if err != nil {
		return 0, err
	}
	run.Submits = el.InForm && strokes[len(strokes)-1].Key() == "Enter"
	run.Sent = true
	for {
		err := pressKey(run, strokes[sent])
		sent++
		if err != nil || sent == len(strokes) {
			return sent, err
		}
		if err := driver.Pause(run.Pass, gap); err != nil {
			return sent, err
		}
		// A Tab does no harm on any element of the document that was approved.
		query := driver.Args{"id": focusedID, "anywhere": strokes[sent].Key() == "Tab"}
		focusStayed, err := driver.Run[bool](run.Pass, el.Doc, driver.QuickTimeout, "hasFocus", query)
		if err == nil && !focusStayed && run.Tab.QuietIn() > 0 {
			return sent, errUserMovedFocus
		}
		if err != nil || !focusStayed || run.IsHeld() {
			return sent, err
		}
	}
}

func pressKey(run *action.Run, stroke keys.Stroke) error {
	if stroke.Literal() {
		return insertText(run, stroke.Key())
	}
	down, up := keys.Events(stroke)
	driver.Post(run.Pass, run.Doc.Session, cdpinput.DispatchKeyEvent, down)
	_, err := driver.Call(run.Pass, run.Doc.Session, driver.QuickTimeout, cdpinput.DispatchKeyEvent, up)
	return err
}

func insertText(run *action.Run, text string) error {
	params := cdpinput.InsertTextParams{Text: text}
	_, err := driver.Call(run.Pass, run.Doc.Session, driver.WorkTimeout, cdpinput.InsertText, params)
	return err
}
