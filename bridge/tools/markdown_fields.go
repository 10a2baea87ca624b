package tools

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// spellFields replaces the fields in a page's HTML by the text that they show, since Markdown and articles have none.
func spellFields(parent *html.Node) {
	for _, node := range slices.Collect(parent.ChildNodes()) {
		text, isField := shownText(node)
		if !isField {
			spellFields(node)
			if checked, has := attributeOf(node, "aria-checked"); has && node.Type == html.ElementNode {
				parent.InsertBefore(textNode(tickMark(checked == "true")), node)
			}
			continue
		}
		replacement := textNode(text)
		if node.DataAtom == atom.Textarea && strings.Contains(text, "\n") && !isInTable(node) {
			replacement = &html.Node{Type: html.ElementNode, DataAtom: atom.Pre, Data: "pre"}
			replacement.AppendChild(&html.Node{Type: html.TextNode, Data: text})
		}
		parent.InsertBefore(replacement, node)
		parent.RemoveChild(node)
	}
}

// shownText returns the text that stands for a field, or for a picture that has no address to link to.
func shownText(node *html.Node) (text string, isField bool) {
	switch node.DataAtom {
	case atom.Input:
		return inputText(node), true
	case atom.Textarea:
		return textIn(node), true
	case atom.Select:
		var chosen []string
		for option := range node.Descendants() {
			if _, selected := attributeOf(option, "selected"); selected {
				chosen = append(chosen, textIn(option))
			}
		}
		return strings.Join(chosen, ", "), true
	case atom.Img:
		source, _ := attributeOf(node, "src")
		alt, _ := attributeOf(node, "alt")
		return alt, source == ""
	default:
		return "", false
	}
}

func inputText(input *html.Node) string {
	kind, _ := attributeOf(input, "type")
	value, mayBeShown := attributeOf(input, "value")
	switch strings.ToLower(kind) {
	case "checkbox", "radio":
		_, checked := attributeOf(input, "checked")
		return tickMark(checked)
	case "image":
		alt, _ := attributeOf(input, "alt")
		return alt
	}
	if !mayBeShown { // the page scripts write a value for every other input
		return "[secret]"
	}
	return value
}

func tickMark(checked bool) string {
	if checked {
		return "[x]"
	}
	return "[ ]"
}

func textNode(text string) *html.Node {
	return &html.Node{Type: html.TextNode, Data: " " + text + " "}
}

func textIn(element *html.Node) string {
	var text strings.Builder
	for child := range element.ChildNodes() {
		text.WriteString(child.Data)
	}
	return text.String()
}

// isInTable matters because a cell of a Markdown table holds only one line.
func isInTable(node *html.Node) bool {
	for ancestor := range node.Ancestors() {
		if ancestor.DataAtom == atom.Table {
			return true
		}
	}
	return false
}

func attributeOf(node *html.Node, name string) (value string, has bool) {
	for _, attribute := range node.Attr {
		if attribute.Key == name {
			return attribute.Val, true
		}
	}
	return "", false
}
