package browser

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// downloadKey is how much of an address tells downloads apart. A data: address can be huge.
	downloadKey = 500
	// A download that the task was not seen to cause counts if it began this lately, on a site that may be read.
	recentDownload = time.Minute
)

// A Download is a file that the browser is saving, or has saved.
type Download struct {
	ID        int64  `json:"id"`
	Filename  string `json:"filename"` // the whole path
	URL       string `json:"url"`
	Referrer  string `json:"referrer,omitempty"`
	Mime      string `json:"mime"`
	FileSize  int64  `json:"fileSize"`
	State     string `json:"state"`
	Error     string `json:"error,omitempty"`
	StartTime string `json:"startTime"`
	EndTime   string `json:"endTime,omitempty"`
	FinalURL  string `json:"finalUrl,omitempty"`
}

// AwaitDownload waits for the newest download that the task has not been told about. Its path is
// known only once it has begun, so that is asked for by itself.
func (c *Call) AwaitDownload(ctx context.Context, nameContains string, complete bool, limit time.Duration) (Download, error) {
	p, tab, err := c.findTab(ctx, Where{}, false)
	if err != nil {
		return Download{}, err
	}
	site := tab.site()
	w := c.space()
	if c.seat().tab == 0 { // an address that was a download leaves no tab
		w.with(func() {
			for _, causedOn := range w.caused {
				site = causedOn
			}
		})
	}
	r := c.request(p, verbRead, "Wait for a download from this site", read(site))
	found, err := get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (found Download, err error) {
		found, site, err = c.watchDownloads(ctx, pass, p, strings.ToLower(nameContains), complete, limit)
		return found, err
	})
	if err != nil {
		return Download{}, err
	}
	r = c.request(p, "learn where a download is saved", "Give out the path of the download "+consent.Quote(found.Filename, 500),
		consent.Need{Scope: consent.FilesDownload, Origin: site})
	return get(ctx, c, r, func(context.Context, *consent.Pass) (Download, error) {
		w := c.space()
		w.with(func() { w.told[p.public(found.ID)] = true })
		found.URL, found.Referrer, found.FinalURL = consent.Plain(consent.WithoutCredentials(found.URL), downloadKey), "", ""
		return found, nil
	})
}

func (c *Call) watchDownloads(ctx context.Context, pass *consent.Pass, p *profile, name string, complete bool, limit time.Duration) (Download, string, error) {
	late := time.After(limit)
	for {
		p.mu.Lock()
		changed := p.downloads.next()
		p.mu.Unlock()
		downloads, err := chrome[[]Download](ctx, p, "downloads.search", object{"orderBy": []string{"-startTime"}, "limit": 50})
		if err != nil {
			return Download{}, "", err
		}
		for _, d := range downloads {
			if !strings.Contains(strings.ToLower(filepath.Base(d.Filename)), name) && !strings.Contains(strings.ToLower(d.URL), name) {
				continue
			}
			site := c.downloadSite(pass, p, d)
			switch {
			case site == "":
				continue
			case d.State == "interrupted":
				w := c.space()
				w.with(func() { w.told[p.public(d.ID)] = true })
				return d, site, fault.New(fault.RequestFailed, "the download failed (%s). Start it again, or tell the user.", d.Error)
			case d.Filename != "" && (!complete || d.State == "complete"):
				return d, site, nil
			}
			break
		}
		select {
		case <-changed:
		case <-late:
			return Download{}, "", fault.New(fault.Timeout, "no such download ended within %v. Start it with a click first, or wait longer.", limit)
		case <-ctx.Done():
			return Download{}, "", context.Cause(ctx)
		}
	}
}

// downloadSite returns the site on which a download began, or "" if it is none of the client's business.
func (c *Call) downloadSite(pass *consent.Pass, p *profile, d Download) (site string) {
	var told bool
	w := c.space()
	w.with(func() {
		told = w.told[p.public(d.ID)]
		site = cmp.Or(w.caused[d.URL[:min(len(d.URL), downloadKey)]], w.caused[d.FinalURL[:min(len(d.FinalURL), downloadKey)]])
	})
	began, _ := time.Parse(time.RFC3339, d.StartTime)
	if from := consent.OriginOf(d.FinalURL); told || from != "" && c.hub.gate.Forbids(from) || time.Since(began) > consent.TaskLimit {
		return ""
	} else if site != "" || c.since.Sub(began) > recentDownload {
		return site
	}
	for _, origin := range []string{consent.OriginOf(d.Referrer), consent.OriginOf(d.URL)} {
		if origin != "" && pass.Reveal(origin) {
			return origin
		}
	}
	return ""
}
