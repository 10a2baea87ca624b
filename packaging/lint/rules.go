//go:build ruleguard

// Package lint holds the style rules that gocritic's ruleguard check applies. No program is built from it.
// golangci-lint does not notice a change to this file, so run "golangci-lint cache clean" after one.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

func mapAsCondition(m dsl.Matcher) {
	m.Match(`map[bool]$_{$*_}[$_]`).Report(`use an if statement, not a map with bool keys`)
}

// The first clause of an if statement may declare variables with ":=", and may do nothing else.
func statementInCondition(m dsl.Matcher) {
	m.Match(
		`if $first; $_ { $*_ }`,
		`if $first; $_ { $*_ } else { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
	).
		Where(!m["first"].Text.Matches(`^[\w\s,]+:=`)).
		At(m["first"]).
		Report(`put this statement on its own line, before the if`)
}

// A swap is allowed, and so is taking several results from one call.
func tupleAssignment(m dsl.Matcher) {
	const advice = `assign one value on each line`
	m.Match(`$a, $b = $c, $d`).
		Where(m["a"].Text != m["d"].Text || m["b"].Text != m["c"].Text).
		Report(advice)
	m.Match(`$_, $_, $_, $*_ = $_, $_, $*_`, `$_, $*_ := $_, $_, $*_`).Report(advice)
}
