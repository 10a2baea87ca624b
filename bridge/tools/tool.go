// Package tools holds the tools that agents call: one file each, with its arguments, description and handler.
package tools

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/tools/internal/compact"
	"github.com/tabwarden/tabwarden/consent"
)

// A Tool is one tool, ready to be served.
type Tool struct {
	Definition mcp.Tool
	// Unlisted marks an older name, which can be called but is not offered.
	Unlisted bool

	about  about
	schema *schema
	// render, if set, words a reply in place of JSON.
	render func(reply) string
	// compact is set on the route that words results for a model. There, forward may name a tool to run in this one's place.
	compact bool
	forward func(arguments []byte) (to Tool, itsArguments []byte, forwards bool)
	// bind checks arguments. It returns the one form of them that an approval is bound to, and the work itself.
	bind func(arguments []byte) (canonical []byte, run work, err error)
}

type work func(context.Context, *browser.Call) (reply, error)

// A reach says what a tool can change, for MCP's annotations.
type reach int

const (
	reads    reach = iota
	adds           // it opens or saves something, and destroys nothing
	destroys       // it can do what cannot be undone
)

// about is what a tool says of itself.
type about struct {
	name, description string
	scopes            string // for the reference page; the browser package derives the real ones
	reach             reach
	unlisted          bool
	batchable         bool
}

// catalog has one method for each tool. A file that adds a method adds a tool: there is no list to keep.
type catalog struct {
	flows *library.Library
	all   []Tool // filled in once every method has been called, so only for a handler
}

// All returns every tool. Those about flows can be described, but not run.
func All() []Tool { return With(nil) }

// With returns every tool, with a library for those about flows.
func With(flows *library.Library) []Tool {
	tools := make([]Tool, reflect.TypeFor[catalog]().NumMethod())
	value := reflect.ValueOf(catalog{flows, tools})
	for i := range tools {
		tools[i] = value.Method(i).Interface().(func() Tool)()
	}
	return tools
}

// define makes a tool whose schema is that of the struct A.
func define[A any](a about, handle func(context.Context, *browser.Call, A) (reply, error)) Tool {
	t := Tool{Unlisted: a.unlisted, about: a, schema: schemaOf(reflect.TypeFor[A]())}
	encoded, err := json.Marshal(t.schema)
	if err != nil {
		panic(err)
	}
	t.Definition = mcp.NewToolWithRawSchema(a.name, a.description, encoded)
	// What is left out here has MCP's default: destructive, not idempotent, open to the world.
	if t.Definition.Annotations.ReadOnlyHint = new(a.reach == reads); a.reach != destroys {
		t.Definition.Annotations.DestructiveHint = new(false)
	}
	t.bind = func(arguments []byte) ([]byte, work, error) {
		var parsed A
		canonical, err := t.schema.decode(arguments, &parsed)
		return canonical, func(ctx context.Context, call *browser.Call) (reply, error) {
			if p, ok := any(parsed).(interface{ cursor() string }); ok && p.cursor() != "" {
				return resume(ctx, call, p.cursor())
			}
			return handle(ctx, call, parsed)
		}, err
	}
	return t
}

// target returns the tool that a call is meant for, with its arguments.
func (t Tool) target(arguments []byte) (Tool, []byte) {
	if t.forward != nil {
		if to, itsArguments, forwards := t.forward(arguments); forwards {
			return to, itsArguments
		}
	}
	return t, arguments
}

// Identity is equal for calls that ask for the same, however their arguments are spelt or ordered.
func (t Tool) Identity(arguments []byte) string {
	t, arguments = t.target(arguments)
	canonical, _, err := t.bind(arguments)
	if err != nil {
		canonical = arguments
	}
	return fmt.Sprintf("%s %x", t.about.name, sha256.Sum256(canonical))
}

// Run checks the arguments and carries the call out, through the gate.
func (t Tool) Run(ctx context.Context, hub *browser.Hub, client consent.Client, arguments []byte) (*mcp.CallToolResult, error) {
	t, arguments = t.target(arguments)
	canonical, run, err := t.bind(arguments)
	if err != nil {
		return nil, err
	}
	var r reply
	err = hub.Do(client, t.about.name, canonical, func(call *browser.Call) error {
		call.OutlineArrivals(t.compact)
		r, err = run(ctx, call)
		return err
	})
	if err != nil {
		return nil, err
	}
	result := mcp.NewToolResultText(t.word(r))
	if r.failure != nil {
		result.IsError, result.Content = true, append([]mcp.Content{mcp.NewTextContent(r.failure.Error())}, result.Content...)
	}
	for _, picture := range r.pictures {
		result.Content = append(result.Content, mcp.NewImageContent(base64.StdEncoding.EncodeToString(picture), http.DetectContentType(picture)))
	}
	return result, nil
}

func (t Tool) word(r reply) string {
	if t.render != nil {
		return t.render(r)
	}
	if t.compact {
		return compact.Result(encode(r.fields))
	}
	return string(encode(r.fields))
}
