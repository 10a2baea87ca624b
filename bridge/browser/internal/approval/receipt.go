package approval

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A task keeps its newest long result, and as many earlier ones as these limits allow.
const (
	cacheSize  = 8
	cacheBytes = 32 << 20
)

// A Sized value knows how many bytes of memory it holds. Any other counts as small.
type Sized interface{ Size() int }

// A Receipt says what went into a result. Reading more of that result later needs the same again.
type Receipt struct {
	profile  consent.Profile
	site     string
	sentence consent.Message
	needs    []consent.Need
}

// Receipt returns that of the action that has just run.
func (c *Call) Receipt() Receipt { return c.receipt }

// SetReceipt lets a call cache the result of another call by the same client.
func (c *Call) SetReceipt(receipt Receipt) { c.receipt = receipt }

// LastSite returns the site of the action that has just run.
func (c *Call) LastSite() string { return c.receipt.site }

// NoteRead adds an origin to the receipt, such as that of a frame which went into the result.
func (c *Call) NoteRead(origin string) {
	read := []consent.Need{ReadOf(origin)}
	c.receipt.needs = mergeNeeds(c.receipt.needs, read)
	c.allNeeds = mergeNeeds(c.allNeeds, read)
}

// CoverSteps makes the receipt of a batch or a flow need whatever any of its steps has needed.
func (c *Call) CoverSteps(steps *Call) {
	if len(steps.allNeeds) > 0 {
		c.receipt.needs = steps.allNeeds
	}
}

// resultCache holds a task's results that were too long to be given at once.
type resultCache struct {
	mu      sync.Mutex
	results []cachedResult // oldest first
}

type cachedResult struct {
	id      int64
	receipt Receipt
	value   any
}

// CacheResult keeps the result of the action that has just run, under an id that is never used again.
func CacheResult(c *Call, value any) (id int64) {
	result := cachedResult{id: c.Session.NewID(), receipt: c.receipt, value: value}
	cache := task.Local[resultCache](c.Session)
	cache.mu.Lock()
	defer cache.mu.Unlock()
	cache.results = append(cache.results, result)
	for len(cache.results) > cacheSize || len(cache.results) > 1 && cache.bytes() > cacheBytes {
		cache.results = slices.Delete(cache.results, 0, 1)
	}
	return result.id
}

func (cache *resultCache) bytes() int {
	total := 0
	for _, result := range cache.results {
		if sized, is := result.value.(Sized); is {
			total += sized.Size()
		}
	}
	return total
}

func (cache *resultCache) find(id int64) (cachedResult, bool) {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	for _, result := range cache.results {
		if result.id == id {
			return result, true
		}
	}
	return cachedResult{}, false
}

// scopesWithEffect are not needed to read a result once more, since nothing runs again.
var scopesWithEffect = []consent.Scope{
	consent.PageAct, consent.PageScript, consent.NetworkSend, consent.FilesUpload, consent.FilesDownload,
}

// CachedResult returns a result that was kept, if the client may still see all that went into it.
// Part only tells calls apart.
func CachedResult(ctx context.Context, c *Call, id int64, part int) (any, error) {
	result, found := task.Local[resultCache](c.Session).find(id)
	if !found {
		return nil, fault.New(fault.NotFound, "that cursor has run out. Make the first call again, without a cursor.")
	}
	receipt := result.receipt
	a := Action{
		Kind: Description{
			Verb: consent.Say("verb.readMore", "read more of a long result"),
			Sentence: consent.Say("action.readNextPart", "Read the next part of the result of: {{.Action}}").
				With("Action", receipt.sentence),
		},
		Site:      receipt.site,
		Arguments: fmt.Sprint(id, part),
		profile:   receipt.profile,
	}
	var needs []consent.Need
	for _, need := range receipt.needs {
		if slices.Contains(scopesWithEffect, need.Scope) {
			need.Scope = consent.PageRead
		}
		needs = append(needs, need)
	}
	a.Need(needs...)
	return Get(ctx, c, a, func(driver.Pass) (any, error) { return result.value, nil })
}
