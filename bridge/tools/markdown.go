package tools

import (
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// maxTags is how many tags are parsed. Each takes about a kilobyte on its way to Markdown or an article.
	maxTags = 200_000
	// maxAddedSize is how many bytes of margins and empty cells Markdown may add to a page's own text.
	maxAddedSize = 16 << 20
	// The bytes that one level of a list or a quotation adds to a line, and that an empty cell takes in memory.
	marginSize = 4
	cellSize   = 32
)

var errTooLargeToConvert = fault.New(fault.TooLarge,
	"the page is too large, or nested too deeply, for Markdown or an article. Read it as plain text, or one element of it.")

// parseMarkup parses a page's HTML, unless the tree would take too much memory.
func parseMarkup(markup string) (*html.Node, error) {
	if strings.Count(markup, "<") > maxTags {
		return nil, errTooLargeToConvert
	}
	tree, err := html.Parse(strings.NewReader(markup))
	if err != nil { // the parser mends all markup but that which is nested too deeply
		return nil, errTooLargeToConvert
	}
	spellFields(tree)
	return tree, nil
}

func toMarkdown(markup, address string) (string, error) {
	tree, err := parseMarkup(markup)
	if err != nil {
		return "", err
	}
	if addedSize(tree, 0) > maxAddedSize {
		return "", errTooLargeToConvert
	}
	// Padding costs tokens, and with aligned cells one long cell would be as long again in every row.
	tables := table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorNone))
	markdown := converter.NewConverter(converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), tables))
	text, err := markdown.ConvertNode(tree, converter.WithDomain(address))
	return string(text), err
}

// addedSize estimates what Markdown adds to a node that lies in so many lists and quotations.
// A small page can make that huge.
func addedSize(node *html.Node, margins int) float64 {
	size := float64(margins * marginSize * (1 + strings.Count(node.Data, "\n")))
	if node.DataAtom == atom.Li || node.DataAtom == atom.Blockquote {
		margins++
	}
	if node.DataAtom == atom.Table {
		size += cellSize * gridSize(node)
	}
	for child := range node.ChildNodes() {
		size += addedSize(child, margins)
	}
	return size
}

// gridSize estimates the cells of a table once its spans are filled in and all its rows are as long as the longest.
func gridSize(tableNode *html.Node) float64 {
	var rows, widest, spanned float64
	for section := range tableNode.ChildNodes() {
		for row := range section.ChildNodes() {
			width := 0.0
			for cell := range row.ChildNodes() {
				if cell.Type == html.ElementNode {
					width += span(cell, "colspan")
					spanned += span(cell, "colspan") * span(cell, "rowspan")
				}
			}
			if width > 0 {
				rows++
			}
			widest = max(widest, width)
		}
	}
	return max(rows*widest, spanned)
}

func span(cell *html.Node, name string) float64 {
	for _, attribute := range cell.Attr {
		if attribute.Key == name {
			count, _ := strconv.Atoi(attribute.Val)
			return float64(max(count, 1))
		}
	}
	return 1
}
