package tools

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// pageBytes leaves room, below the 32,000 bytes that a result may have, for a cursor and for a batch around it.
	pageBytes = 31_500
	// pieceBytes is small enough that a piece fits a page even if each byte has to be escaped.
	pieceBytes = 2000
)

// paging is part of the arguments of a tool whose result can be long.
type paging struct {
	Cursor string `json:"cursor,omitempty" doc:"nextCursor of the last result, for its next part."`
}

func (p paging) cursor() string { return p.Cursor }

// A pager gives the page of a result that starts at an item, and the item after it, or 0 at the end.
type pager func(from int) (page reply, next int)

// A shelvedResult is a long result that waits for its cursor.
type shelvedResult struct {
	turn  pager
	bytes int
}

// Size is the memory that it holds.
func (s shelvedResult) Size() int { return s.bytes }

// paged returns the first page of some items, with a cursor if they do not all fit. Size is an item's share of the JSON.
func paged[T any](call *browser.Call, items []T, size func(T) int, render func([]T) reply) reply {
	var turn pager = func(from int) (reply, int) {
		from = min(from, len(items))
		end, room := from, pageBytes-len(encode(render(items[:0]).fields))
		for ; end < len(items); end++ {
			if room -= size(items[end]); room < 0 && end > from {
				return render(items[from:end]), end
			}
		}
		return render(items[from:]), 0
	}
	page, next := turn(0)
	if next != 0 {
		id := call.Shelve(shelvedResult{turn: turn, bytes: memoryOf(reflect.ValueOf(items))})
		page.fields["nextCursor"] = fmt.Sprintf("%d.%d", id, next)
	}
	return page
}

// memoryOf estimates the bytes that a value holds. It follows no pointer, since what one leads to is shared.
func memoryOf(value reflect.Value) int {
	if !value.IsValid() {
		return 0
	}
	size := int(value.Type().Size())
	switch kind := value.Kind(); {
	case kind == reflect.String, kind == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
		size += value.Len()
	case kind == reflect.Interface:
		size += memoryOf(value.Elem())
	case kind == reflect.Slice:
		for i := range value.Len() {
			size += memoryOf(value.Index(i))
		}
	case kind == reflect.Map:
		for key, member := range value.Seq2() {
			size += memoryOf(key) + memoryOf(member)
		}
	case kind == reflect.Struct:
		size = 0
		for _, field := range value.Fields() {
			size += memoryOf(field)
		}
	}
	return size
}

func resume(ctx context.Context, call *browser.Call, cursor string) (reply, error) {
	var id int64
	var from int
	if _, err := fmt.Sscanf(cursor, "%d.%d", &id, &from); err != nil || from < 0 {
		return reply{}, fault.New(fault.BadArgument, "that is not a cursor. Pass the nextCursor of a result as it is.")
	}
	shelved, err := call.Unshelve(ctx, id, from)
	if err != nil || call.Rehearsing() {
		return answer(), err
	}
	page, next := shelved.(shelvedResult).turn(from)
	if next != 0 {
		page.fields["nextCursor"] = fmt.Sprintf("%d.%d", id, next)
	}
	return page, nil
}

// inList is an item's size as a member of a JSON array.
func inList[T any](item T) int { return len(encode(item)) + 1 }

// inString is a text's size as part of a JSON string.
func inString(text string) int { return len(encode(text)) - len(`""`) }

// pieces cuts a text after lines, and a long line after a word or at least between characters.
func pieces(text string) (all []string) {
	for line := range strings.Lines(text) {
		for len(line) > pieceBytes {
			end := strings.LastIndexAny(line[pieceBytes/2:pieceBytes], " >") + 1 + pieceBytes/2
			for end > pieceBytes/2-utf8.UTFMax && !utf8.RuneStart(line[end]) {
				end--
			}
			all, line = append(all, line[:end]), line[end:]
		}
		all = append(all, line)
	}
	return all
}

// pagedText is paged for one text.
func pagedText(call *browser.Call, text string, render func(string) reply) reply {
	return paged(call, pieces(text), inString, func(part []string) reply { return render(strings.Join(part, "")) })
}
