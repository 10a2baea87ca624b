package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// A piece is a JSON value that is not read yet. It knows its place in the file, so that an error can give it.
type piece struct {
	file       []byte
	start, end int
}

// open returns the value that a file consists of.
func open(data []byte) (piece, error) {
	if len(data) > flow.MaxFileBytes {
		return piece{}, errors.New("a file of flows may have 10 MiB at most")
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	file := piece{file: text, end: len(text)}
	if err != nil {
		return file, file.failAt(len(text), errors.New("the text is not UTF-8; save the file again as UTF-8"))
	} else if len(bytes.TrimSpace(text)) == 0 {
		return file, errors.New("the file is empty")
	}
	var whole piece
	err = file.decode(&whole)
	return whole, err
}

func (p piece) text() jsontext.Value { return p.file[p.start:p.end] }

func (p piece) kind() jsontext.Kind { return p.text().Kind() }

func (p piece) given() bool { return p.end > p.start && p.kind() != 'n' }

// word returns a string, number or boolean as text, and "" for anything else.
func (p piece) word() string {
	var value any
	if p.kind() == '{' || p.kind() == '[' || p.decode(&value) != nil {
		return ""
	}
	return flow.Text(value)
}

// decode reads the piece into a value. A piece that is absent leaves the value as it is.
func (p piece) decode(into any, options ...json.Options) error {
	if p.end == p.start {
		return nil
	}
	readers := json.JoinUnmarshalers(
		json.UnmarshalFromFunc(func(d *jsontext.Decoder, inner *piece) error {
			value, err := d.ReadValue()
			end := p.start + int(d.InputOffset())
			*inner = piece{p.file, end - len(value), end}
			return err
		}),
		atMost[flow.Step](flow.MaxSteps, errTooManySteps), atMost[flow.Variable](flow.MaxSteps, errTooManyVariables),
		atMost[locator.Locator](mostLocators*flow.MaxSteps, errors.New("a flow may have 200,000 locators at most")))
	// JavaScript writes half of a surrogate pair when it cuts a text short.
	return p.explain(json.Unmarshal(p.text(), into, append(options, json.WithUnmarshalers(readers), jsontext.AllowInvalidUTF8(true))...))
}

// An excess is a limit that a file has passed.
type excess struct{ error }

// atMost counts values as they come, which keeps a file of millions of empty ones from taking a gigabyte.
func atMost[T any](limit int, tooMany error) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		if limit--; limit < 0 {
			return excess{tooMany}
		}
		return json.SkipFunc
	})
}

// items returns those of a list, and stops at the first one too many.
func (p piece) items(limit int, tooMany error) (items []piece, err error) {
	if !p.given() {
		return nil, nil
	} else if p.kind() != '[' {
		return nil, p.fail(errors.New("a list is needed here"))
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(p.text()), jsontext.AllowInvalidUTF8(true))
	for _, err = d.ReadToken(); err == nil && d.PeekKind() != ']'; {
		var value jsontext.Value
		value, err = d.ReadValue()
		end := p.start + int(d.InputOffset())
		if items = append(items, piece{p.file, end - len(value), end}); len(items) > limit {
			return nil, items[limit].fail(tooMany)
		}
	}
	return items, p.explain(err)
}

// explain words an error of the JSON reader. It never repeats a value, which may be a password.
func (p piece) explain(err error) error {
	if syntax, is := errors.AsType[*jsontext.SyntacticError](err); is {
		cause := fmt.Errorf("this is not valid JSON: %w", syntax.Err)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			cause = errors.New("the file ends in the middle of its JSON")
		} else if errors.Is(err, jsontext.ErrDuplicateName) {
			cause = fmt.Errorf("the field %s is there twice", consent.Quote(syntax.JSONPointer.LastToken(), 60))
		} else if at := p.start + int(syntax.ByteOffset); at < p.end && strings.ContainsRune("/,]}", rune(p.file[at])) {
			cause = fmt.Errorf("%w; JSON has no comments, and no comma before a closing bracket", cause)
		}
		return p.failAt(int(syntax.ByteOffset), cause)
	}
	meaning, is := errors.AsType[*json.SemanticError](err)
	if !is {
		return err
	}
	field := consent.Quote(meaning.JSONPointer.LastToken(), 60)
	cause := fmt.Errorf("%s must be %s", field, typeWords(meaning.GoType))
	switch passed, isExcess := errors.AsType[excess](err); {
	case isExcess:
		cause = passed
	case errors.Is(err, json.ErrUnknownName):
		cause = fmt.Errorf("there is no field %s here", field)
	case meaning.JSONPointer == "" || meaning.JSONPointer.LastToken() != "" && meaning.JSONPointer.LastToken()[0] <= '9':
		cause = fmt.Errorf("%s is needed here", typeWords(meaning.GoType))
	}
	return p.failAt(int(meaning.ByteOffset), cause)
}

func typeWords(t reflect.Type) string {
	if t != nil {
		words := map[reflect.Kind]string{
			reflect.String: "a text", reflect.Int: "a whole number", reflect.Float64: "a number", reflect.Bool: "true or false",
			reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
		}
		if known, is := words[t.Kind()]; is {
			return known
		}
	}
	return "another kind of value"
}

func (p piece) fail(cause error) error { return p.failAt(0, cause) }

func (p piece) failAt(offset int, cause error) error {
	before := p.file[:min(p.start+offset, len(p.file))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Errorf("line %d, column %d: %w", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1, cause)
}
