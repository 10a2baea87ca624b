package driver

import (
	"strconv"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A refTable pairs the ids that the page scripts give to elements with the numbers that agents see.
type refTable struct {
	mu       sync.Mutex
	numberOf map[int]int64
	idOf     map[int64]int
}

// Ref returns the name by which agents know an element, such as ref_7. No other element in any document has it.
func (d *Document) Ref(id int) string {
	refs := &d.refs
	refs.mu.Lock()
	defer refs.mu.Unlock()
	if refs.numberOf == nil {
		refs.numberOf = map[int]int64{}
		refs.idOf = map[int64]int{}
	}
	if refs.numberOf[id] == 0 {
		number := d.Tab.Browser.counters.refs.Add(1)
		refs.numberOf[id] = number
		refs.idOf[number] = id
	}
	return "ref_" + strconv.FormatInt(refs.numberOf[id], 10)
}

func (r *refTable) lookUp(number int64) (id int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.idOf[number]
}

// ResolveRef finds the document and the id of the element that a ref was given to. e7 is short for ref_7.
func ResolveRef(t *Tab, ref string) (*Document, int, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimPrefix(ref, "ref_"), "e"), 10, 64)
	if err != nil {
		return nil, 0, fault.New(fault.BadArgument, "%s is not a %s. %s",
			consent.Quote(ref, 40), fault.WordForRef, fault.TakeRefFromOutline)
	}
	for _, d := range t.frames.allDocuments() {
		if id := d.refs.lookUp(number); id != 0 {
			return d, id, nil
		}
	}
	return nil, 0, ErrStaleRef
}
