// Package observe watches a page over time: its requests, its console, its performance, and its looks as a GIF.
package observe

import (
	"context"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// maxEntries is the most messages or requests that are kept. The oldest go.
const maxEntries = 10_000

var verbWatch = consent.Say("verb.watch", "watch a site in your browser")

func watching(sentence consent.Message) approval.Description {
	return approval.Description{Verb: verbWatch, Sentence: sentence}
}

// planWatch finds a page, and returns an action that watches it.
func planWatch(
	ctx context.Context, call *approval.Call, where task.Where, sentence consent.Message,
) (approval.Action, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return approval.Action{}, err
	}
	return approval.InPage(watching(sentence), page, consent.NetworkObserve), nil
}

// runWatch has an action from planWatch approved, and calls do with its page, unless that has been replaced meanwhile.
func runWatch[T any](
	ctx context.Context, call *approval.Call, a approval.Action, do func(driver.Pass, *driver.Document) (T, error),
) (T, error) {
	return approval.Get(ctx, call, a, func(pass driver.Pass) (T, error) {
		if a.Page.Top.Replaced() {
			var none T
			return none, approval.ErrChanged
		}
		call.Session.WorkIn(a.Page.Tab)
		a.Page.Tab.Wake(pass)
		return do(pass, a.Page.Top)
	})
}

// watch is planWatch and then runWatch.
func watch[T any](
	ctx context.Context, call *approval.Call, where task.Where, sentence consent.Message,
	do func(driver.Pass, *driver.Document) (T, error),
) (T, error) {
	a, err := planWatch(ctx, call, where, sentence)
	if err != nil {
		var none T
		return none, err
	}
	return runWatch(ctx, call, a, do)
}

// latest holds the one capture, trace or GIF that a task may have.
type latest[T any] struct{ atomic.Pointer[T] }

func latestOf[T any](call *approval.Call) *latest[T] { return task.Local[latest[T]](call.Session) }
