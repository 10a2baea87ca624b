// Package markdown turns a model's answer into a tree that the assistant's page can draw without parsing any markup.
package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var safeAddress = regexp.MustCompile(`^(?i)(https?://|mailto:)`)

// A Node is an element, or a text if it has no tag. It has no attribute that could run or load anything.
type Node struct {
	Tag      string `json:"tag,omitempty"`
	Text     string `json:"text,omitempty"`
	Children []Node `json:"children,omitempty"`
	// Href is a link's http, https or mailto address, Language that of a code block, and Start a list's first number.
	Href     string `json:"href,omitempty"`
	Language string `json:"language,omitempty"`
	Start    string `json:"start,omitempty"`
}

// Parse reads Markdown with tables. HTML in it stays text, and a picture becomes a link.
func Parse(text string) ([]Node, error) {
	converter := goldmark.New(
		goldmark.WithParser(parserWithoutHTML()),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify))
	var markup bytes.Buffer
	if err := converter.Convert([]byte(text), &markup); err != nil {
		return nil, err
	}
	roots, err := html.ParseFragment(&markup, &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	nodes := []Node{}
	for _, root := range roots {
		nodes = append(nodes, nodeOf(root))
	}
	return nodes, err
}

func parserWithoutHTML() parser.Parser {
	readsHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), readsHTML)...),
		parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), readsHTML)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
}

func nodeOf(from *html.Node) Node {
	if from.Type == html.TextNode {
		return Node{Text: from.Data}
	}
	node := Node{Tag: from.Data, Start: attribute(from, "start")}
	for child := range from.ChildNodes() {
		node.Children = append(node.Children, nodeOf(child))
	}
	switch from.DataAtom {
	case atom.A:
		return link(attribute(from, "href"), node.Children)
	case atom.Img:
		return link(attribute(from, "src"), []Node{{Text: "[" + attribute(from, "alt") + "]"}})
	case atom.Code:
		node.Language = strings.TrimPrefix(attribute(from, "class"), "language-")
	}
	return node
}

func link(address string, label []Node) Node {
	if !safeAddress.MatchString(address) {
		return Node{Tag: "span", Children: label}
	}
	return Node{Tag: "a", Href: address, Children: label}
}

func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
