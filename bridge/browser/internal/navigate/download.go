package navigate

import (
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// shownTypes are those that the browser shows in a tab, beside most of text/* and all of */*+json. It saves any other.
var shownTypes = strings.Fields(`
	application/xhtml+xml application/xml application/rss+xml application/atom+xml application/json application/pdf
	application/javascript application/x-javascript application/ecmascript multipart/x-mixed-replace
	image/png image/apng image/jpeg image/jpg image/gif image/webp image/avif image/bmp image/svg+xml
	image/x-icon image/vnd.microsoft.icon
	audio/mpeg audio/mp3 audio/mp4 audio/ogg audio/webm audio/wav audio/x-wav audio/flac video/mp4 video/webm video/ogg`)

// savedTextTypes are the part of text/* that the browser saves.
var savedTextTypes = strings.Fields(`
	text/csv text/x-csv text/comma-separated-values text/tsv text/tab-separated-values text/rtf
	text/calendar text/x-calendar text/x-vcalendar text/vcalendar text/vcard text/x-vcard text/x-vcf text/directory
	text/ldif text/qif text/x-qif text/ofx text/vnd.sun.j2me.app-descriptor text/x-ms-iqy text/x-ms-odc text/x-ms-rqy
	text/x-ms-contact`)

// A downloadGuard keeps a navigation, which needs only page.read, from saving a file unasked.
type downloadGuard struct {
	call   *approval.Call
	action approval.Action
	// address is the one that is opened. It is empty for a move in the history.
	address string
	refused atomic.Pointer[error]

	// These are set when the navigation begins.
	run      *action.Run
	followUp approval.FollowUp
}

// before returns a navigation whose response is held until it is known to be a page, or the user allows the file.
func (g *downloadGuard) before(navigate func(*action.Run) error) func(*action.Run) error {
	return func(run *action.Run) error {
		g.run = run
		g.followUp = approval.NewFollowUp(run.Pass, g.call, g.action, run.Tab)
		run.Tab.WatchResponses(run.Pass, g.address, g.decide)
		return navigate(run)
	}
}

func (g *downloadGuard) decide(response driver.PausedResponse) {
	release := g.run.Tab.Hold() // a detach, as after Stop, would let a download begin
	defer release()
	body := func() ([]byte, error) { return response.Body(g.run.Pass) }
	if !wouldBeSaved(response.ResponseStatusCode, response.Header, body) {
		response.Continue()
		return
	}
	resume := g.run.Tab.MarkNavigationHeld()
	defer resume()
	if err := g.followUp.AskDownload(response.Request.URL, fileNameOf(response)); err != nil {
		g.refused.Store(&err)
		g.run.NoteRefusal(err)
		response.Abort()
		return
	}
	response.Continue()
}

// explain returns the refusal of a download if there was one, and otherwise the navigation's own error.
func (g *downloadGuard) explain(err error) error {
	if refused := g.refused.Load(); refused != nil {
		return fault.Prefix(*refused, "the address gives a file, which was not saved: ")
	}
	return err
}

// wouldBeSaved reports whether the browser may take a response for a download.
func wouldBeSaved(status int64, header func(name string) string, body func() ([]byte, error)) bool {
	if status/100 != 2 || status == http.StatusNoContent || status == http.StatusResetContent {
		return false
	}
	disposition, _, _ := strings.Cut(strings.ToLower(header("Content-Disposition")), ";")
	disposition = strings.TrimSpace(disposition)
	if disposition != "" && disposition != "inline" && !strings.Contains(disposition, "=") {
		return true
	}
	mediaType := mediaTypeOf(header)
	goesByBytes := mediaType == "" || mediaType == "text/plain" && header("X-Content-Type-Options") != "nosniff"
	if !goesByBytes {
		return !isShown(mediaType)
	}
	length, err := strconv.Atoi(header("Content-Length"))
	if err != nil || header("Content-Encoding") != "" {
		// Only a whole body can be looked at, and this one may have any size. What calls itself text is taken for that.
		return mediaType == ""
	}
	if length > driver.MaxBodySize {
		return true
	}
	data, err := body()
	guessed, _, _ := strings.Cut(http.DetectContentType(data), ";")
	return err != nil || !isShown(guessed)
}

func isShown(mediaType string) bool {
	if strings.HasPrefix(mediaType, "text/") {
		return !slices.Contains(savedTextTypes, mediaType)
	}
	return slices.Contains(shownTypes, mediaType) || strings.HasSuffix(mediaType, "+json")
}

func mediaTypeOf(header func(name string) string) string {
	mediaType, _, _ := strings.Cut(header("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// fileNameOf returns the name that the site suggests. The browser has the last word on it, and on the folder.
func fileNameOf(response driver.PausedResponse) string {
	if _, params, err := mime.ParseMediaType(response.Header("Content-Disposition")); err == nil && params["filename"] != "" {
		return params["filename"]
	}
	if address, err := url.Parse(response.Request.URL); err == nil && len(address.Path) > 1 {
		return path.Base(address.Path)
	}
	return "download"
}
