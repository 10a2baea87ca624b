package recorder

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// pickPollInterval is how soon a tab that the user turns to, or a page that they load, is ready for the pick.
const pickPollInterval = 50 * time.Millisecond

var errNothingPicked = fault.New(fault.NotFound, "no element was picked. Open the page first, then pick again.")

// PickOptions say what an element is picked for.
type PickOptions struct {
	// Sites are where the element is expected, the likeliest first. A tab of the first that has one is shown.
	Sites []string
	// ToRead is set for a step that reads or checks what the element shows, which then is in none of its locators.
	ToRead bool
	Limit  time.Duration
}

// A picking offers the pick in every tab that the user turns to, so that their click reaches none of them.
type picking struct {
	pass    driver.Pass
	call    *approval.Call
	browser *driver.Browser
	options PickOptions
	banner  string
	// tabs holds those that are attached, each with the function that lets go of it.
	tabs      map[int64]pickingTab
	documents map[*driver.Document]bool
	choices   chan read.Choice
	waits     sync.WaitGroup
}

type pickingTab struct {
	*driver.Tab
	release func()
}

// PickTarget has the user click an element, and returns it as the target of a step.
// It is for the user alone: no tool may call it.
func PickTarget(
	ctx context.Context, call *approval.Call, o PickOptions, translate func(consent.Message) string,
) (flow.Step, error) {
	front, err := call.Session.FrontTab(ctx, 0)
	if err != nil {
		return flow.Step{}, err
	}
	description := approval.Description{
		Verb:     consent.Say("verb.pickTarget", "have you pick an element"),
		Sentence: consent.Say("action.pickTarget", "Take the element that you click next as a step's target"),
	}
	a := approval.InBrowser(description, front.Browser, needRecord)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (flow.Step, error) {
		limited, cancel := pass.WithTimeout(o.Limit)
		p := &picking{
			pass:      limited,
			call:      call,
			browser:   front.Browser,
			options:   o,
			banner:    translate(consent.Say("marker.pickTarget", "Click the element for this step. Esc cancels.")),
			tabs:      map[int64]pickingTab{},
			documents: map[*driver.Document]bool{},
			choices:   make(chan read.Choice),
		}
		defer p.end()
		defer cancel()
		choice, err := p.await(front.ChromeTab)
		if err := cmp.Or(context.Cause(pass), err); err != nil {
			return flow.Step{}, err
		}
		request := driver.Args{"id": choice.ID, "toRead": o.ToRead}
		target, err := driver.Run[locator.Target](pass, choice.Doc, driver.QuickTimeout, "locatorsFor", request)
		return flow.Step{Site: choice.Doc.Origin, InFrame: choice.Doc.Parent != nil, Target: target}, err
	})
}

func (p *picking) await(front driver.ChromeTab) (read.Choice, error) {
	open, err := p.browser.Tabs(p.pass)
	if err != nil {
		return read.Choice{}, err
	}
	first := likeliestTab(open, p.options.Sites, front)
	p.arm(first)
	if err := p.browser.ShowToUser(p.pass, first.ID); err != nil {
		return read.Choice{}, err
	}
	ticker := time.NewTicker(pickPollInterval)
	defer ticker.Stop()
	for {
		select {
		case choice := <-p.choices:
			if choice.ID == 0 {
				return choice, errNothingPicked
			}
			return choice, nil
		case <-p.pass.Done():
			return read.Choice{}, errNothingPicked
		case <-ticker.C:
			p.armFrontTabs()
		}
	}
}

// likeliestTab returns the tab that was last in front among those of the first site that has any, or else front.
func likeliestTab(open []driver.ChromeTab, sites []string, front driver.ChromeTab) driver.ChromeTab {
	for _, site := range sites {
		if front.Site() == site {
			return front
		}
		there := slices.DeleteFunc(slices.Clone(open), func(tab driver.ChromeTab) bool { return tab.Site() != site })
		if len(there) > 0 {
			return slices.MaxFunc(there, func(a, b driver.ChromeTab) int { return cmp.Compare(a.LastAccessed, b.LastAccessed) })
		}
	}
	return front
}

func (p *picking) armFrontTabs() {
	// What fails is tried again at the next poll.
	front, _ := driver.Chrome[[]driver.ChromeTab](p.pass, p.browser, "tabs.query", driver.Args{"active": true})
	for _, tab := range front {
		p.arm(tab)
	}
}

// arm starts the pick in those of a tab's documents that do not have it yet.
func (p *picking) arm(found driver.ChromeTab) {
	allowed := func(origin string) bool { return !p.call.Gate.Forbids(origin) }
	if !allowed(found.Site()) {
		return
	}
	limited, cancel := p.pass.WithTimeout(armTimeout)
	defer cancel()
	tab, err := p.attach(limited, found.ID)
	if err != nil {
		return
	}
	top, err := tab.Top(limited)
	if err != nil || !allowed(top.Origin) {
		return
	}
	p.offerIn(top, p.banner)
	documents, _ := top.WithFrames(limited, allowed)
	for _, doc := range documents {
		p.offerIn(doc, "")
	}
}

// attach also takes the tab's turn, so that no agent's click can answer for the user.
func (p *picking) attach(pass driver.Pass, id int64) (*driver.Tab, error) {
	if known, has := p.tabs[id]; has {
		if known.Attached() {
			return known.Tab, nil
		}
		known.release()
		delete(p.tabs, id)
	}
	tab, detach, err := p.browser.Attach(pass, id)
	if err != nil {
		return nil, err
	}
	endTurn, err := tab.TakeTurn(pass)
	if err != nil {
		detach()
		return nil, err
	}
	p.tabs[id] = pickingTab{tab, func() {
		endTurn()
		detach()
	}}
	return tab, nil
}

func (p *picking) offerIn(doc *driver.Document, banner string) {
	if p.documents[doc] {
		return
	}
	p.documents[doc] = true
	p.waits.Go(func() {
		choice, err := read.AwaitClickIn(p.pass, doc, banner, p.options.Limit)
		if err != nil { // a page that goes away ends nothing
			return
		}
		select {
		case p.choices <- choice:
		case <-p.pass.Done():
		}
	})
}

// end gives the mouse back to the pages. The pass must have ended.
func (p *picking) end() {
	p.waits.Wait()
	for doc := range p.documents {
		if !doc.Replaced() {
			_ = doc.Do(p.pass.ForCleanup(), "cancelPick", nil)
		}
	}
	for _, tab := range p.tabs {
		tab.release()
	}
}
