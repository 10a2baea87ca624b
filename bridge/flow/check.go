package flow

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/vm"

	"github.com/tabwarden/tabwarden/consent"
)

// A Comparison says how what a step read must relate to its value.
type Comparison string

// The comparisons. Empty means Equals.
const (
	Equals   Comparison = "equals"
	Differs  Comparison = "differs"
	Contains Comparison = "contains"
	Lacks    Comparison = "lacks"
	Matches  Comparison = "matches" // a regular expression of RE2
	AtLeast  Comparison = "atLeast"
	AtMost   Comparison = "atMost"
)

// Comparisons lists every [Comparison].
func Comparisons() []Comparison {
	return []Comparison{Equals, Differs, Contains, Lacks, Matches, AtLeast, AtMost}
}

// Test returns the step's comparison, as a test of what it read. Runs of white space count as one space.
func (s *Step) Test(values Values) (func(read any) bool, error) {
	spaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	wanted := spaced(values.Fill(s.Value))
	switch s.Is {
	case Matches:
		pattern, err := regexp.Compile(values.FillPattern(s.Value))
		return func(read any) bool { return read != nil && pattern.MatchString(Text(read)) }, err
	case AtLeast, AtMost:
		bound, err := strconv.ParseFloat(wanted, 64)
		if err != nil {
			return nil, fmt.Errorf("%s is not a number", consent.Quote(wanted, 40))
		}
		return func(read any) bool {
			number, err := strconv.ParseFloat(spaced(Text(read)), 64)
			return err == nil && (number == bound || number > bound == (s.Is == AtLeast))
		}, nil
	case Contains, Lacks:
		return func(read any) bool {
			return (read != nil && strings.Contains(spaced(Text(read)), wanted)) == (s.Is == Contains)
		}, nil
	case Equals, Differs:
	}
	return func(read any) bool { return (read != nil && spaced(Text(read)) == wanted) == (s.Is != Differs) }, nil
}

// CheckCondition says what is wrong with a condition, if anything.
func CheckCondition(condition string) error {
	_, err := compile(condition, nil)
	return err
}

// compile lets a value be called as a built-in function is, such as count.
func compile(condition string, values Values) (*vm.Program, error) {
	options := []expr.Option{expr.AllowUndefinedVariables()}
	for _, name := range builtin.Names {
		if _, taken := values[name]; taken {
			options = append(options, expr.DisableBuiltin(name))
		}
	}
	program, err := expr.Compile(condition, options...)
	return program, firstLine(err)
}

func firstLine(err error) error {
	if err == nil {
		return nil
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return errors.New(line)
}

// Holds evaluates a condition.
func (v Values) Holds(condition string) (bool, error) {
	program, err := compile(condition, v)
	if err != nil {
		return false, err
	}
	env := map[string]any{"vars": map[string]any(v)}
	maps.Copy(env, v)
	result, err := expr.Run(program, env)
	return Truthy(result), firstLine(err)
}

// Truthy reports whether a value counts as true: all do but nothing, false, zero and the empty text.
func Truthy(value any) bool {
	switch value {
	case nil, false, "", 0, 0.0:
		return false
	}
	return true
}
