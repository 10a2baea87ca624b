package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A Probe is a flow's read of one part of a page. What is one of the parts that extract.js knows.
type Probe struct {
	Search
	Action          string
	What, Attribute string
	// Sentence is Action as a message. If it is set, it is used in its place.
	Sentence consent.Message
	// Until says whether a value is the one to wait for. If none is by the limit, the last is returned.
	Until func(value any) bool
}

// Probe reads a part of the current tab's page. Passwords and text that nobody could see are left out.
func (c *Call) Probe(ctx context.Context, probe Probe) (value any, found Found, err error) {
	began := time.Now()
	var failure error
	request := object{"what": probe.What, "attribute": probe.Attribute, "target": probe.Target}
	err = c.keepLooking(ctx, probe.Action, probe.Limit, func(ctx context.Context, top *document, allowed func(string) bool, last bool) (done bool, err error) {
		switch {
		case slices.Contains([]string{"count", "present", "list", "selectors"}, probe.What):
			value, err = probe.readAll(ctx, top, allowed, request)
		case len(probe.Target) == 0:
			value, err = probe.readPage(ctx, top, allowed, request)
		default:
			m, choice, err := probe.choose(ctx, top, allowed)
			if failure = probe.failure(choice, top); m == nil || !last && (choice.By > 0 || m.Loose) && time.Since(began) < firstChance {
				return false, err
			}
			request["id"] = m.ID
			if value, err = run[any](ctx, m.doc, workLimit, "extractOne", request); err == nil {
				found, err = m.found(ctx, choice.By)
			}
			return err == nil && (last || probe.Until(value)), err
		}
		return err == nil && (last || probe.Until(value)), err
	})
	if errors.Is(err, errNeverSo) && failure != nil {
		err = failure
	}
	return value, found, err
}

func (probe Probe) readAll(ctx context.Context, top *document, allowed func(string) bool, request object) (any, error) {
	all := []any{}
	err := probe.each(ctx, top, allowed, func(doc *document) (bool, error) {
		some, err := run[[]any](ctx, doc, workLimit, "extractAll", request)
		all = append(all, some...)
		return len(all) > 0, err
	})
	if probe.What == "count" || probe.What == "present" {
		return float64(len(all)), err
	}
	return all, err
}

func (probe Probe) readPage(ctx context.Context, top *document, allowed func(string) bool, request object) (any, error) {
	if probe.What != "text" {
		return run[any](ctx, top, workLimit, "extractOne", request)
	}
	var whole string
	err := probe.each(ctx, top, allowed, func(doc *document) (bool, error) {
		text, err := run[string](ctx, doc, workLimit, "extractOne", request)
		if whole != "" && text != "" {
			whole += "\n"
		}
		whole += text
		return false, err
	})
	return whole, err
}
