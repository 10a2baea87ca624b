package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is the format of Codex. Its value is the key of the servers.
type TOML string

func (t TOML) decode(text string) (root map[string]any, section string, err error) {
	root = map[string]any{}
	err = toml.Unmarshal([]byte(text), &root)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		err = fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if err != nil {
		return nil, "", fmt.Errorf("it is not valid TOML (%w)", err)
	}
	return root, string(t), nil
}

func (t TOML) add(text, name string, s Server) (string, error) {
	body, err := toml.Marshal(struct {
		Command string            `toml:"command"`
		Args    []string          `toml:"args"`
		Env     map[string]string `toml:"env,inline,omitempty"`
	}{s.Command, s.Args, s.Env})
	table := fmt.Sprintf("[%s.%s]\n%s", t, name, body)
	if text != "" {
		table = "\n" + table
	}
	return ended(text) + inStyleOf(text, table), err
}

// A statement is a header, a key with its value, or a comment. It lasts until the next one starts.
type statement struct {
	start  int
	path   []string // nil for a comment
	header bool
}

func statements(text string) (all []statement, err error) {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		s, at := statement{header: node.Kind == unstable.Table || node.Kind == unstable.ArrayTable}, node.Raw.Offset
		if node.Kind == unstable.KeyValue {
			s.path = slices.Clone(table)
		}
		if node.Kind != unstable.Comment {
			for key := node.Key(); key.Next(); {
				s.path, at = append(s.path, string(key.Node().Data)), key.Node().Raw.Offset
			}
		}
		if s.header {
			table = s.path
		}
		s.start = lineStart(text, int(at))
		all = append(all, s)
	}
	return all, parser.Error()
}

func (t TOML) remove(text, name string) (string, error) {
	all, err := statements(text)
	end := len(text)
	for _, s := range slices.Backward(all) {
		from := s.start
		if len(s.path) >= 2 && s.path[0] == string(t) && s.path[1] == name {
			// The blank lines after a statement stay. The one before a header goes with it.
			last := from + len(strings.TrimRight(text[from:end], " \t\r\n"))
			rest, _, _ := strings.Cut(text[last:], "\n")
			if s.header && from > 0 && strings.TrimSpace(text[lineStart(text, from-1):from]) == "" {
				from = lineStart(text, from-1)
			}
			text = text[:from] + text[min(last+len(rest)+1, len(text)):]
		}
		end = from
	}
	return text, err
}
