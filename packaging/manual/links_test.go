// Package manual_test checks that the links in README.md and docs lead somewhere.
package manual_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

func TestLinksResolve(t *testing.T) {
	for _, problem := range brokenLinks(t, os.DirFS("../..")) {
		t.Error(problem)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := fstest.MapFS{
		"README.md": {Data: []byte(`# Start
[good](docs/a.md#whats-in-flow_run) [twin](docs/a.md#limits-1) [here](#start) [web](https://example.com/x.md#y)
[no page](docs/gone.md) [no heading](docs/a.md#gone) [not here](#limits)

    [an example, not a link](docs/example.md)
`)},
		"docs/a.md": {Data: []byte("# What's in `flow_run`?\n## Limits\n## Limits\n" +
			"| a |\n|---|\n| [up](../README.md#start) [wrong folder](README.md) |\n\n" +
			`<img src="images/here.png"> <img src="images/gone.png">`)},
		"docs/images/here.png": {},
	}
	want := []string{
		"README.md links to docs/gone.md: there is no such file",
		"README.md links to docs/a.md#gone: there is no such heading",
		"README.md links to #limits: there is no such heading",
		"docs/a.md links to README.md: there is no such file",
		"docs/a.md links to images/gone.png: there is no such file",
	}
	if got := brokenLinks(t, files); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// brokenLinks describes each relative link of the manual whose file or heading is missing.
func brokenLinks(t *testing.T, files fs.FS) []string {
	t.Helper()
	names := pageNames(t, files)
	pages := map[string]page{}
	for _, name := range names {
		pages[name] = readPage(t, files, name)
	}
	var problems []string
	for _, name := range names {
		for _, link := range pages[name].links {
			if err := follow(files, pages, name, link); err != nil {
				problems = append(problems, fmt.Sprintf("%s links to %s: %v", name, link, err))
			}
		}
	}
	return problems
}

func pageNames(t *testing.T, files fs.FS) []string {
	t.Helper()
	names := []string{"README.md"}
	err := fs.WalkDir(files, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// follow says why a link on a page leads nowhere. Links to other sites are not followed.
func follow(files fs.FS, pages map[string]page, from, link string) error {
	address, err := url.Parse(link)
	if err != nil {
		return err
	}
	if address.IsAbs() {
		return nil
	}
	target := from
	if address.Path != "" {
		target = path.Join(path.Dir(from), address.Path)
	}
	if _, err := fs.Stat(files, target); err != nil {
		return errors.New("there is no such file")
	}
	if address.Fragment != "" && !pages[target].anchors[address.Fragment] {
		return errors.New("there is no such heading")
	}
	return nil
}

// A page holds where a Markdown file links to, and the anchors of its headings.
type page struct {
	links   []string
	anchors map[string]bool
}

// readPage goes by way of HTML, so that it finds an <img> tag too, and takes nothing in a code block for a link.
func readPage(t *testing.T, files fs.FS, name string) page {
	t.Helper()
	source, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(htmlrenderer.WithUnsafe()),
	)
	var rendered bytes.Buffer
	if err := markdown.Convert(source, &rendered); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(&rendered)
	if err != nil {
		t.Fatal(err)
	}
	p := page{anchors: map[string]bool{}}
	for node := range root.Descendants() {
		p.add(node)
	}
	return p
}

var (
	headingTag = regexp.MustCompile(`^h[1-6]$`)
	// notInAnchor matches the characters of a heading that GitHub leaves out of its anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pM\pN _-]`)
)

func (p *page) add(node *html.Node) {
	for _, attribute := range node.Attr {
		if attribute.Key == "href" || attribute.Key == "src" {
			p.links = append(p.links, attribute.Val)
		}
	}
	if node.Type == html.ElementNode && headingTag.MatchString(node.Data) {
		p.addAnchor(textOf(node))
	}
}

// addAnchor names a heading as GitHub does, which numbers the second and later headings with the same text.
func (p *page) addAnchor(heading string) {
	base := notInAnchor.ReplaceAllString(strings.ToLower(heading), "")
	base = strings.ReplaceAll(base, " ", "-")
	anchor := base
	for number := 1; p.anchors[anchor]; number++ {
		anchor = fmt.Sprintf("%s-%d", base, number)
	}
	p.anchors[anchor] = true
}

func textOf(element *html.Node) string {
	var text strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}
