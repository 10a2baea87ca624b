package chats

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

const kindHTML document.Kind = "html"

var (
	// blockTag matches the elements that begin a new line.
	blockTag = regexp.MustCompile(`^(address|article|aside|blockquote|br|caption|dd|div|dt|figcaption|footer|h[1-6]|header|hr` +
		`|li|main|nav|ol|option|p|pre|section|table|title|tr|ul)$`)
	spaces     = regexp.MustCompile(`\s+`)
	lineBreaks = regexp.MustCompile(`\s*\n\s*`)
)

func isHTML(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(filepath.Ext(name)))
}

// textOfHTML returns a page's text, with a line for each block and a tab before each cell of a table.
func textOfHTML(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	inCode := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		token := tokens.Token()
		switch {
		case kind == html.CommentToken, kind == html.DoctypeToken:
		case kind == html.TextToken && !inCode:
			text.WriteString(spaces.ReplaceAllString(token.Data, " "))
		case kind == html.TextToken:
		case slices.Contains([]string{"script", "style", "noscript", "iframe"}, token.Data):
			inCode = kind == html.StartTagToken
		case blockTag.MatchString(token.Data):
			text.WriteByte('\n')
		case kind == html.StartTagToken && (token.Data == "td" || token.Data == "th"):
			text.WriteByte('\t')
		}
	}
	return strings.TrimSpace(lineBreaks.ReplaceAllString(text.String(), "\n"))
}
