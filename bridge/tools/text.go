package tools

import (
	"context"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

// What is here lets another vocabulary, whose results are plain text, share the schemas, the checks and the paging.

// Scalar is an argument that takes a string, a number or a boolean.
type Scalar = scalar

// Paging gives a tool the argument with which the rest of any long result is read.
type Paging struct{ paging }

// A TextTool is what such a tool says of itself.
type TextTool struct {
	Name, Description string
	// ReadOnly and Harmless are MCP's annotations: it changes nothing; it destroys nothing.
	ReadOnly, Harmless bool
	Unlisted           bool
	// Pager is the tool that has [Paging].
	Pager string
}

// A Text is the result of a [TextTool].
type Text struct {
	Text    string
	Picture []byte
}

// DefineText makes a tool whose schema is that of the struct A.
func DefineText[A any](t TextTool, handle func(context.Context, *browser.Call, A) (Text, error)) Tool {
	a := about{name: t.Name, description: t.Description, unlisted: t.Unlisted, reach: destroys}
	if t.ReadOnly {
		a.reach = reads
	} else if t.Harmless {
		a.reach = adds
	}
	tool := define(a, func(ctx context.Context, call *browser.Call, arguments A) (reply, error) {
		result, err := handle(ctx, call, arguments)
		if err != nil {
			return reply{}, err
		}
		r := pagedText(call, result.Text, func(part string) reply { return reply{fields: fields{"text": part}} })
		if result.Picture != nil {
			r.pictures = [][]byte{result.Picture}
		}
		return r, nil
	})
	tool.render = func(r reply) string {
		text, _ := r.fields["text"].(string)
		if cursor, more := r.fields["nextCursor"]; more {
			text += fmt.Sprintf("\nThe result goes on. Call %s with cursor %q for the next part.", t.Pager, cursor)
		}
		return text
	}
	return tool
}
