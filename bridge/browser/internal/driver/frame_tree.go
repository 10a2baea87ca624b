package driver

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdptarget "github.com/chromedp/cdproto/target"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// A frameTree is what a tab's events have told about its frames, with the documents that our scripts are in.
type frameTree struct {
	mu          sync.Mutex
	main        cdp.FrameID
	loader      cdp.LoaderID // tells the main frame's pages apart
	navigations int
	documents   map[cdp.FrameID]*Document
	// entering holds the documents that are still being set up, each with a channel that is closed when that has ended.
	// A navigation replaces those too.
	entering  map[*Document]chan struct{}
	remotes   map[cdp.FrameID]remoteFrame
	pdfs      map[cdp.FrameID]bool   // the frames that were seen to load a PDF
	reporting map[*link.Session]bool // the sessions that send Network events
	// version counts the events that may have added a frame.
	version int
	// framelessAt is the version at which the page was seen to have no frames, or -1.
	framelessAt int
}

// A remoteFrame runs in another process than its parent, and so has a session of its own.
type remoteFrame struct{ session, parent Session }

func (f *frameTree) init() {
	f.documents = map[cdp.FrameID]*Document{}
	f.entering = map[*Document]chan struct{}{}
	f.remotes = map[cdp.FrameID]remoteFrame{}
	f.reporting = map[*link.Session]bool{}
	f.pdfs = map[cdp.FrameID]bool{}
	f.framelessAt = -1
}

func (f *frameTree) mainFrameID() cdp.FrameID {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.main
}

// setMainFrameIfUnknown returns the main frame, of which an event may have told meanwhile.
func (f *frameTree) setMainFrameIfUnknown(frame *cdp.Frame) cdp.FrameID {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.main = cmp.Or(f.main, frame.ID)
	f.loader = cmp.Or(f.loader, frame.LoaderID)
	return f.main
}

// missedPage reports whether the main frame holds a page of which no event has told.
func (f *frameTree) missedPage(main *cdp.Frame) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.loader != main.LoaderID
}

func (f *frameTree) navigationCount() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.navigations
}

func (f *frameTree) document(frame cdp.FrameID) *Document {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.documents[frame]
}

func (f *frameTree) allDocuments() []*Document {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Values(f.documents))
}

func (f *frameTree) remoteFrames() map[cdp.FrameID]remoteFrame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return maps.Clone(f.remotes)
}

// sessionOf returns a frame's own session if it has one, and otherwise that of its parent.
func (f *frameTree) sessionOf(frame cdp.FrameID, parent Session) Session {
	f.mu.Lock()
	defer f.mu.Unlock()
	if remote, isRemote := f.remotes[frame]; isRemote {
		return remote.session
	}
	return parent
}

// startReportingRequests reports whether the session was not doing so already.
func (f *frameTree) startReportingRequests(session *link.Session) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	first := !f.reporting[session]
	f.reporting[session] = true
	return first
}

func (f *frameTree) beginEntering(d *Document) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.entering[d] = make(chan struct{})
}

// awaitEntering gives another call, which is setting a frame's document up, the time to finish.
// The wait is short, since the caller has its own time limit for finding out that the page hangs.
func (f *frameTree) awaitEntering(ctx context.Context, frame cdp.FrameID) {
	const patience = 200 * time.Millisecond
	var ended chan struct{}
	f.mu.Lock()
	for d, done := range f.entering {
		if d.FrameID == frame && !d.Replaced() && f.documents[frame] == nil {
			ended = done
		}
	}
	f.mu.Unlock()
	if ended == nil {
		return
	}
	select {
	case <-ended:
	case <-time.After(patience):
	case <-ctx.Done():
	}
}

// endEntering files a document that was set up, unless its frame has navigated or another call was quicker.
func (f *frameTree) endEntering(d *Document, succeeded bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	close(f.entering[d])
	delete(f.entering, d)
	if succeeded && !d.Replaced() && f.documents[d.FrameID] == nil {
		f.documents[d.FrameID] = d
	}
}

// knownFrameless reports whether the page is known to have no frames, and returns the version for markFrameless.
func (f *frameTree) knownFrameless() (frameless bool, version int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.framelessAt == f.version, f.version
}

// markFrameless notes that the page had no frames in its own process at a version.
func (f *frameTree) markFrameless(version int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.remotes) == 0 {
		f.framelessAt = version
	}
}

func (f *frameTree) navigated(to *cdp.Frame, isMain bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	frame := to.ID
	delete(f.pdfs, frame)
	if to.MimeType == "application/pdf" {
		f.pdfs[frame] = true
	}
	if isMain {
		f.main = frame
		f.loader = to.LoaderID
		f.navigations++
	}
	f.version++ // a page that comes back from the cache brings its frames with no event
	f.dropDocument(frame)
	for d := range f.entering {
		if frame == d.FrameID || frame == f.main {
			d.markReplaced()
		}
	}
}

func (f *frameTree) navigatedWithinDocument(frame cdp.FrameID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if frame == f.main {
		f.navigations++
	}
}

func (f *frameTree) frameAttached() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.version++
}

func (f *frameTree) frameDetached(frame cdp.FrameID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.dropDocument(frame)
}

// isPDFViewer reports whether a frame is the browser's viewer, which counts as a part of the PDF that it shows.
// A frame that is still loading has no address yet.
func (f *frameTree) isPDFViewer(frame *cdptarget.Info) bool {
	const viewer = "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai/"
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.HasPrefix(frame.URL, viewer) || frame.URL == "" && f.pdfs[frame.ParentFrameID]
}

func (f *frameTree) addRemote(frame cdp.FrameID, remote remoteFrame) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.version++
	f.remotes[frame] = remote
	f.dropDocument(frame)
}

func (f *frameTree) dropSession(session Session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.reporting, session.link)
	for frame, remote := range f.remotes {
		if remote.session == session {
			delete(f.remotes, frame)
			f.dropDocument(frame)
		}
	}
}

// dropDocument ends a frame's document and all those inside it. The caller holds the mutex.
func (f *frameTree) dropDocument(frame cdp.FrameID) {
	gone := f.documents[frame]
	for id, d := range f.documents {
		if frame == f.main || d.isWithin(gone) {
			d.markReplaced()
			delete(f.documents, id)
		}
	}
}

// forgetDocument ends a document that has gone with no event to tell of it.
func (f *frameTree) forgetDocument(d *Document) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.documents[d.FrameID] == d {
		f.dropDocument(d.FrameID)
	}
}
