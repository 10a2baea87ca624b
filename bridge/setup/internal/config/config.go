// Package config adds and removes servers in an MCP client's configuration. It cuts and splices the
// text, so that every other byte stays as the user left it.
package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// A Server is the entry of one stdio server.
type Server struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

// A Format is a syntax, and the key that the servers are listed under.
type Format interface {
	// decode returns the whole file, and the key of the servers in it.
	decode(text string) (root map[string]any, section string, err error)
	// add inserts a server whose name is not in the text.
	add(text, name string, s Server) (string, error)
	// remove cuts a server out, if it is there.
	remove(text, name string) (string, error)
}

// Servers returns the entries in a file, by name.
func Servers(f Format, file []byte) (map[string]any, error) {
	_, servers, err := split(f, strings.TrimPrefix(string(file), byteOrderMark))
	return servers, err
}

// split returns a file's servers apart from all else in it.
func split(f Format, text string) (rest, servers map[string]any, err error) {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	rest, section, err := f.decode(text)
	if err != nil {
		return nil, nil, err
	}
	servers, isTable := rest[section].(map[string]any)
	if !isTable && rest[section] != nil {
		return nil, nil, fmt.Errorf("its %q does not list servers by name", section)
	} else if !isTable {
		servers = map[string]any{}
	}
	delete(rest, section)
	return rest, servers, nil
}

// Edit returns a file without the servers named in drop, and with those in put in place of their namesakes.
func Edit(f Format, file []byte, drop []string, put map[string]Server) ([]byte, error) {
	text, marked := strings.CutPrefix(string(file), byteOrderMark)
	rest, want, err := split(f, text)
	if err != nil {
		return nil, err
	}
	for _, name := range drop {
		if text, err = f.remove(text, name); err != nil {
			return nil, err
		}
		delete(want, name)
	}
	for name, s := range put {
		alone, err := f.add("", name, s)
		if err != nil {
			return nil, err
		}
		_, entry, err := split(f, alone)
		if err != nil {
			return nil, err
		} else if reflect.DeepEqual(entry[name], want[name]) {
			continue
		}
		maps.Copy(want, entry)
		if text, err = f.remove(text, name); err == nil {
			text, err = f.add(text, name, s)
		}
		if err != nil {
			return nil, err
		}
	}
	// Nothing is written that does not read back as meant.
	if restAfter, got, err := split(f, text); err != nil || !reflect.DeepEqual(rest, restAfter) || !reflect.DeepEqual(got, want) {
		return nil, errors.New("its servers are written in a form that cannot be changed safely, such as one inline table")
	}
	if marked {
		text = byteOrderMark + text
	}
	return []byte(text), nil
}

// inStyleOf gives new lines the line ending that a text uses.
func inStyleOf(text, lines string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// ended returns a text whose last line, if it has one, is ended.
func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + inStyleOf(text, "\n")
}
