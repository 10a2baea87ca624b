package browser

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	// searchedChars is how much of a document is searched.
	searchedChars  = 500_000
	searchedFrames = 20
	// hungFor is how long a tab that did not answer is left alone.
	hungFor = 30 * time.Second
)

// A pageCopy is a tab's text as it was last read.
type pageCopy struct {
	tab       chromeTab
	text      string
	read, cut bool
	// frames says of each origin that has a frame in the page whether it was allowed.
	frames sites
	// fresh ends when the page changes. Until then the tab stays attached, to tell of that.
	fresh   context.Context
	outdate context.CancelFunc
}

// asleep reports whether the browser has unloaded or frozen the tab. Reading it would wake it.
func (t chromeTab) asleep() bool { return t.Discarded || t.Frozen || t.Status == "unloaded" }

func newCopy(life context.Context, tab chromeTab) *pageCopy {
	page := &pageCopy{tab: tab, frames: sites{}}
	page.fresh, page.outdate = context.WithCancel(life)
	return page
}

// current reports whether reading the tab now would give the same.
func (page *pageCopy) current(tab chromeTab, allowed sites) bool {
	for origin, included := range page.frames {
		if allowed[origin] != included {
			return false
		}
	}
	return page.fresh.Err() == nil && tab.address() == page.tab.address()
}

// origins lists the sites that the text came from.
func (page *pageCopy) origins() []string {
	origins := []string{page.tab.site()}
	for origin, included := range page.frames {
		if included {
			origins = append(origins, origin)
		}
	}
	return origins
}

// take reads the tab. It does not wake it: the page cannot tell that it was searched.
func (page *pageCopy) take(ctx context.Context, p *profile, allowed sites) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	t, release, err := p.attach(ctx, page.tab.ID)
	if err != nil {
		return err
	}
	top, err := t.top(ctx)
	if err == nil && top.origin != page.tab.site() {
		err = errReplaced
	}
	if err == nil {
		framesLeft := searchedFrames
		page.text, err = page.textOf(ctx, top, allowed, &framesLeft)
	}
	if page.read = err == nil; page.read {
		context.AfterFunc(page.fresh, release)
	} else {
		release()
	}
	return err
}

// textOf returns a document's visible text, with that of its allowed frames, and watches each for a change.
func (page *pageCopy) textOf(ctx context.Context, doc *document, allowed sites, framesLeft *int) (string, error) {
	got, err := run[struct {
		Text    string
		Cut     bool
		Edition int
	}](ctx, doc, workLimit, "searchable", object{"most": searchedChars})
	if err != nil {
		return "", err
	}
	page.cut = page.cut || got.Cut
	go func(fresh context.Context, outdate func(), read int) {
		defer outdate()
		_, _ = run[any](fresh, doc, consent.TaskLimit, "untilEdited", object{"read": read})
	}(page.fresh, page.outdate, got.Edition)

	// content.js marks each frame by its id between two NULs.
	parts := strings.Split(got.Text, "\x00")
	for i := 1; i < len(parts); i += 2 {
		id, _ := strconv.Atoi(parts[i])
		if parts[i] = ""; *framesLeft == 0 {
			continue
		}
		*framesLeft--
		child, _, _ := doc.childIf(ctx, id, func(origin string) bool {
			page.frames[origin] = allowed[origin]
			return allowed[origin]
		})
		if child != nil {
			parts[i], _ = page.textOf(ctx, child, allowed, framesLeft) // a frame that fails costs only its own text
		}
	}
	return strings.Join(parts, ""), context.Cause(ctx)
}
