package store

import (
	"context"
	"database/sql"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// searchedText is what a search looks in. A word has no line break, so it cannot match across two columns.
const searchedText = `concat_ws(char(10), action, site, client, tool, detail, basis)`

// A search ignores what lies beyond these limits, which keep its query within SQLite's.
const (
	searchWordsMax = 12
	searchWordMax  = 500 // characters
)

// A Filter picks entries. An empty field matches all.
type Filter struct {
	Client, Site, Outcome string
	// Task is the id of one task.
	Task int64
	// RiskyOnly leaves out the entries that are not risky.
	RiskyOnly bool
	// Since is the first moment that matches, and Before the first that no longer does.
	Since, Before time.Time
	// Text holds words that must all occur in an entry, in any letter case. No character has a special meaning.
	Text string
	// Phrasebook lets Text also match an entry as it reads in the user's language.
	Phrasebook Phrasebook
}

// A Phrasebook holds the translations of the phrases that entries are made of.
type Phrasebook interface {
	// IDsWith returns the ids of the phrases whose translation contains a word, in any letter case.
	IDsWith(word string) []string
}

// A selection is a [Filter] as SQL.
type selection struct {
	conditions []string
	args       []any
	// Every matching entry has an id between these two, which are not included.
	afterID, beforeID int64
}

func (sel *selection) require(condition string, args ...any) {
	sel.conditions = append(sel.conditions, condition)
	sel.args = append(sel.args, args...)
}

func (s *Store) selection(ctx context.Context, f Filter) (selection, error) {
	sel := selection{beforeID: math.MaxInt64}
	for _, match := range [][2]string{{"client", f.Client}, {"site", f.Site}, {"outcome", f.Outcome}} {
		if column, value := match[0], match[1]; value != "" {
			sel.require(column+` = ?`, value)
		}
	}
	if f.Task != 0 {
		sel.require(`task != 0 AND task = ?`, f.Task) // the first half lets SQLite use the partial index
	}
	if f.RiskyOnly {
		sel.require(`risky = 1`)
	}
	if err := s.requirePeriod(ctx, &sel, f.Since, f.Before); err != nil {
		return sel, err
	}
	words := strings.FieldsFunc(f.Text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	for _, word := range words[:min(len(words), searchWordsMax)] {
		letters := []rune(word)
		sel.requireWord(string(letters[:min(len(letters), searchWordMax)]), f.Phrasebook)
	}
	return sel, nil
}

// requirePeriod also finds the ids that the period spans, so that paging need not read the entries outside it.
// Ids and times do not rise together if the clock was ever set back, so each entry's time is checked as well.
func (s *Store) requirePeriod(ctx context.Context, sel *selection, since, before time.Time) error {
	if since.IsZero() && before.IsZero() {
		return nil
	}
	from := since.UnixMilli()
	to := int64(math.MaxInt64)
	if !before.IsZero() {
		to = before.UnixMilli()
	}
	var first, last sql.NullInt64
	err := s.reader.QueryRowContext(ctx,
		`SELECT min(id), max(id) FROM activity INDEXED BY activity_time WHERE time >= ? AND time < ?`, from, to).
		Scan(&first, &last)
	sel.afterID = first.Int64 - 1
	sel.beforeID = last.Int64 + 1
	sel.require(`+time >= ? AND +time < ?`, from, to) // the plus keeps SQLite from sorting the whole period by id
	return err
}

func (sel *selection) requireWord(word string, phrasebook Phrasebook) {
	condition, pattern := containing(word)
	args := []any{pattern}
	if phrasebook != nil {
		for _, id := range phrasebook.IDsWith(word) {
			condition += ` OR instr(wording, ?)`
			args = append(args, `["`+id+`",`) // how a stored phrase begins
		}
	}
	sel.require("("+condition+")", args...)
}

// containing returns the test for a word, and its argument. LIKE is the quicker, but knows the cases of ASCII
// letters only. For any other word, a GLOB pattern lists each letter's cases.
func containing(word string) (condition, pattern string) {
	if utf8.RuneCountInString(word) == len(word) {
		escaped := strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(word)
		return searchedText + ` LIKE ? ESCAPE '\'`, "%" + escaped + "%"
	}
	var glob strings.Builder
	for _, r := range word {
		cases := string(r)
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			cases += string(other)
		}
		if cases != string(r) || strings.ContainsRune("*?[", r) {
			cases = "[" + cases + "]"
		}
		glob.WriteString(cases)
	}
	return searchedText + ` GLOB ?`, "*" + glob.String() + "*"
}
