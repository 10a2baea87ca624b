package action

import (
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
)

// downloadKeyLength is how much of an address tells downloads apart. A data: address can be huge.
const downloadKeyLength = 500

// CausedDownloads remembers on which site a task set off each of its downloads.
type CausedDownloads struct {
	mu         sync.Mutex
	siteByKey  map[string]string
	latestSite string
}

// CausedDownloadsOf returns the downloads that the session's task has caused.
func CausedDownloadsOf(session *task.Session) *CausedDownloads {
	return task.Local[CausedDownloads](session)
}

func downloadKey(address string) string { return address[:min(len(address), downloadKeyLength)] }

func (c *CausedDownloads) add(address, site string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.siteByKey == nil {
		c.siteByKey = map[string]string{}
	}
	c.siteByKey[downloadKey(address)] = site
	c.latestSite = site
}

// SiteOf returns the site on which the task set off the download of an address, or "" if it did not.
func (c *CausedDownloads) SiteOf(address string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.siteByKey[downloadKey(address)]
}

// LatestSite returns the site of the task's latest download, or "" if it has caused none.
func (c *CausedDownloads) LatestSite() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latestSite
}
