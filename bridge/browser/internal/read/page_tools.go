package read

import "github.com/tabwarden/tabwarden/bridge/browser/internal/driver"

// Tools lists the tools that the page offers through WebMCP.
func (p *Page) Tools() ([]driver.PageTool, error) { return p.doc.PageTools(p.pass) }
