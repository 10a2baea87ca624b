package tools

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"codeberg.org/readeck/go-readability/v2"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
)

type webContentArgs struct {
	URL         string `json:"url,omitempty" doc:"Open this address first."`
	Background  bool   `json:"background,omitempty" doc:"Open it behind the user's tab."`
	Markdown    bool   `json:"markdown,omitempty" doc:"Give Markdown, with links and tables."`
	HTMLContent bool   `json:"htmlContent,omitempty" doc:"Give the visible HTML."`
	TextContent bool   `json:"textContent,omitempty" default:"true" doc:"Give plain text."`
	Article     bool   `json:"article,omitempty" doc:"Keep only the main article."`
	onElement
	paging
	inTab
}

func (catalog) WebContent() Tool {
	return define(about{
		name:        "chrome_get_web_content",
		description: "Get what a page says, as text, Markdown or HTML. Best for reading and summarising; it gives no refs.",
		scopes:      "page.read", batchable: true,
	}, func(ctx context.Context, call *browser.Call, a webContentArgs) (result reply, err error) {
		result = answer()
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), Target: a.target()}
		err = afterOpening(ctx, call, a.URL, a.Background, a.where(), func(ctx context.Context, where browser.Where) error {
			return call.Read(ctx, where, reading, func(page *browser.Page) error {
				result, err = a.read(call, page)
				return err
			})
		})
		return result, err
	})
}

// afterOpening runs then on the tab of an address, under one prompt with opening it. A tab that was named comes first.
func afterOpening(ctx context.Context, call *browser.Call, url string, background bool, where browser.Where, then func(context.Context, browser.Where) error) error {
	if url == "" || where.TabID != 0 {
		return then(ctx, where)
	}
	defer call.SkipArrivals()()
	return call.Together(ctx, func(ctx context.Context) error {
		opened, err := call.Open(ctx, browser.Opening{URL: url, Where: where, Background: background})
		if err != nil {
			return err
		}
		return then(ctx, browser.Where{TabID: opened.TabID})
	})
}

func (a webContentArgs) read(call *browser.Call, page *browser.Page) (reply, error) {
	content, err := page.Content(a.Markdown || a.HTMLContent || a.Article)
	if err != nil {
		return reply{}, err
	}
	meta := content.Metadata
	article := fields{"title": page.Title, "byline": meta["author"], "siteName": meta["siteName"], "excerpt": meta["description"], "lang": meta["lang"]}
	if a.Article {
		if content.HTML, content.Text, err = mainArticle(content.HTML, page.URL); err != nil {
			return reply{}, err
		}
	}
	about := fields{"tabId": page.TabID, "url": page.URL, "title": page.Title, "article": article, "metadata": meta, "hiddenTextCount": content.Hidden}
	field, text := "textContent", content.Text
	switch {
	case a.HTMLContent:
		field, text = "htmlContent", content.HTML
	case a.Markdown:
		if text, err = toMarkdown(content.HTML, page.URL); err != nil {
			return reply{}, err
		}
		field = "markdown"
	case !a.TextContent:
		return answer(about), nil
	}
	return pagedText(call, text, func(part string) reply { return answer(about, fields{field: part}) }), nil
}

func mainArticle(html, address string) (articleHTML, text string, err error) {
	tree, err := parseMarkup(html)
	if err != nil {
		return "", "", err
	}
	base, _ := url.Parse(address)
	article, err := readability.FromDocument(tree, base)
	var markup, plain strings.Builder
	if err != nil || errors.Join(article.RenderHTML(&markup), article.RenderText(&plain)) != nil {
		return "", "", fault.New(fault.NotFound, "the page has no main article. Call again without article.")
	}
	return markup.String(), plain.String(), nil
}
