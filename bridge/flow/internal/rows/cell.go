package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// mostDigits is how many digits a number variable holds exactly.
const mostDigits = 15

var errNotUnicode = errors.New(`has characters that are not UTF-8; save the file as "CSV UTF-8" or as XLSX`)

var (
	// formulaError matches what a spreadsheet shows for a formula that has failed.
	formulaError = regexp.MustCompile(`^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)$`)
	// shortened matches a long number as a spreadsheet shows it, with most of its digits lost.
	shortened = regexp.MustCompile(`^\d([.,]\d+)?E\+[1-9]\d$`)

	// These match a number once its spaces are gone: 1234.5 or 1.5e3; 1,234.5; and 1234,5 or 1.234,5.
	plainNumber  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	commaGrouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	decimalComma = regexp.MustCompile(`^[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
	// oneGroup matches a number whose only mark could divide either thousands or decimals.
	oneGroup = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.,])\d{3}$`)
	// spaceGrouped matches a number with a groupMark between its thousands.
	spaceGrouped = regexp.MustCompile(`^[-+]?\d{1,3}([\p{Zs}'’]\d{3})+([.,]\d+)?$`)
	groupMark    = regexp.MustCompile(`[\p{Zs}'’]`)
)

// A numberStyle is what a file's format tells about its numbers.
type numberStyle struct {
	// commaGroups is set for a workbook, whose numbers are always given in English notation.
	commaGroups bool
	// pointMayGroup is set for a file with semicolons, which comes from a country with a decimal comma.
	pointMayGroup bool
}

// valueOf reads a cell as its variable's type. An empty cell never stands for the default,
// which in a recorded flow is whatever was typed then.
func (style numberStyle) valueOf(c Column, cell string) (any, error) {
	v := c.Variable
	switch {
	case strings.ContainsRune(cell, unicode.ReplacementChar):
		return nil, fmt.Errorf("the cell %w", errNotUnicode)
	case cell == "":
		return emptyValue(v)
	case c.Secret && (v.Type == "" || v.Type == flow.String):
		return cell, nil
	}
	value, err := style.typedValue(v, cell)
	switch {
	case err == nil:
		return value, nil
	case c.Secret:
		return nil, fmt.Errorf("the cell %w", err)
	}
	return nil, fmt.Errorf("%s %w", consent.Quote(cell, 60), err)
}

func emptyValue(v flow.Variable) (any, error) {
	hasNoEmptyValue := v.Type == flow.Numeric || v.Type == flow.Enum
	switch {
	case v.Required || v.Secret || hasNoEmptyValue && v.Default != nil:
		return nil, errors.New("the cell is empty, and needs a value")
	case hasNoEmptyValue:
		return nil, nil
	case v.Type == flow.Boolean:
		return false, nil
	}
	return v.Accept("")
}

func (style numberStyle) typedValue(v flow.Variable, cell string) (any, error) {
	switch {
	case formulaError.MatchString(cell):
		return nil, errors.New("is a formula's error; mend the formula")
	case shortened.MatchString(cell):
		return nil, errors.New("is a long number that the spreadsheet has cut short; make the column text and enter it again")
	case v.Type == flow.Numeric:
		return style.number(cell)
	case v.Type == flow.Boolean:
		return truth(cell)
	}
	value, err := v.Accept(cell)
	for _, choice := range v.Choices {
		if err != nil && strings.EqualFold(choice, cell) {
			return choice, nil
		}
	}
	return value, err
}

func truth(cell string) (bool, error) {
	switch strings.ToLower(cell) {
	case "true", "yes", "y", "1":
		return true, nil
	case "false", "no", "n", "0":
		return false, nil
	}
	return false, errors.New("must be true, false, yes, no, 1 or 0")
}

func (style numberStyle) number(cell string) (float64, error) {
	text := strings.Replace(width.Narrow.String(cell), "−", "-", 1) // East Asian keyboards type wide digits
	if spaceGrouped.MatchString(text) {
		text = groupMark.ReplaceAllString(text, "")
	}
	if group := oneGroup.FindStringSubmatch(text); group != nil && style.isAmbiguous(group[1]) {
		return 0, errors.New("could have thousands or decimals; write it without the mark, or add a 0 to its decimals")
	}
	switch {
	case plainNumber.MatchString(text):
	case commaGrouped.MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case decimalComma.MatchString(text):
		text = strings.NewReplacer(".", "", ",", ".").Replace(text)
	default:
		return 0, errors.New("must be a number such as 1234.5, with no unit or currency")
	}
	whole, _, _ := strings.Cut(strings.TrimLeft(text, "+-0"), ".")
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || len(whole) > mostDigits {
		return 0, errors.New("has too many digits for a number; make the variable a text")
	}
	return number, nil
}

// isAmbiguous reports whether the mark in a number such as 1,234 could be read either way.
func (style numberStyle) isAmbiguous(mark string) bool {
	if mark == "," {
		return !style.commaGroups
	}
	return style.pointMayGroup
}
