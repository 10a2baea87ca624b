package driver

import (
	"cmp"
	"context"

	"github.com/chromedp/cdproto/cdp"
	cdpio "github.com/chromedp/cdproto/io"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	maxPrintSize   = 128 << 20
	printChunkSize = 512 << 10
)

var errNotConcealed = fault.New(fault.PageChanged, "a secret field, or a frame that you may not read, could not be kept "+
	"out of the PDF, so none was saved. Try again, or take a screenshot.")

// A Print is a page as a PDF.
type Print struct {
	PDF []byte
	// HiddenFrames counts the frames that were left blank.
	HiddenFrames int
}

// Print makes a PDF of the page. A PDF cannot be painted over afterwards, so secret fields, and the frames whose
// origins are not allowed, are made invisible in the page while it is printed.
func (d *Document) Print(pass Pass, allowed OriginFilter) (Print, error) {
	c := concealment{shown: map[cdp.FrameID]*Document{}, hidden: map[cdp.FrameID]bool{}}
	defer func() {
		for _, shown := range c.shown {
			_ = shown.Do(pass.ForCleanup(), "endConcealing", nil)
		}
	}()
	if err := c.begin(pass, d, allowed, MaxFrameDepth); err != nil {
		return Print{}, err
	}
	d.Tab.ensureDrawing(pass)
	params := cdppage.PrintToPDFParams{
		PrintBackground:   new(true),
		PreferCSSPageSize: new(true),
		TransferMode:      cdppage.PrintToPDFTransferModeReturnAsStream,
	}
	printed, err := call(pass, d.Session, WorkTimeout, cdppage.PrintToPDF, params)
	if err != nil && mentions(err, "Printing failed", "Printing is not available") {
		return Print{}, fault.New(fault.Unsupported, "the browser cannot print this page. Take a screenshot instead.")
	}
	if err != nil {
		return Print{}, err
	}
	defer Post(pass.ForCleanup(), d.Session, cdpio.Close, cdpio.CloseParams{Handle: printed.Stream})
	if err := c.verify(pass); err != nil {
		return Print{}, err
	}
	pdf, err := readPrint(pass, d.Session, printed.Stream)
	return Print{PDF: pdf, HiddenFrames: len(c.hidden)}, err
}

// A concealment knows which frames of a tab a print shows, and which it hides.
type concealment struct {
	shown  map[cdp.FrameID]*Document
	hidden map[cdp.FrameID]bool
}

// begin hides the secret fields of a document, and all its frames but those that may be shown.
func (c concealment) begin(ctx context.Context, d *Document, allowed OriginFilter, framesLeft int) error {
	c.shown[d.FrameID] = d
	owners, err := run[[]int](ctx, d, WorkTimeout, "frameOwners", nil)
	if err != nil {
		return err
	}
	keep := []int{}
	for _, owner := range owners {
		child, _, _ := childIfAllowed(ctx, d, owner, allowed)
		if child == nil || framesLeft == 0 {
			continue
		}
		if err := c.begin(ctx, child, allowed, framesLeft-1); err != nil {
			return err
		}
		keep = append(keep, owner)
	}
	_, err = run[any](ctx, d, WorkTimeout, "conceal", Args{"keep": keep})
	return err
}

// verify fails unless everything stayed hidden, and the browser's own tree of frames has none that was overlooked.
func (c concealment) verify(ctx context.Context) error {
	sessions := map[Session]bool{}
	for _, d := range c.shown {
		report, err := run[struct {
			Intact bool
			Frames []int
		}](ctx, d, WorkTimeout, "concealed", nil)
		if err != nil || !report.Intact {
			return cmp.Or(context.Cause(ctx), errNotConcealed)
		}
		for _, owner := range report.Frames {
			if frame, err := frameIn(ctx, d, owner); err == nil {
				c.hidden[frame] = true
			}
		}
		sessions[d.Session] = true
	}
	for session := range sessions {
		if err := c.verifyFramesOf(ctx, session); err != nil {
			return err
		}
	}
	return nil
}

func (c concealment) verifyFramesOf(ctx context.Context, s Session) error {
	tree, err := call(ctx, s, QuickTimeout, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return err
	}
	for pending := tree.FrameTree.ChildFrames; len(pending) > 0; pending = pending[1:] {
		if frame := pending[0]; c.shown[frame.Frame.ID] != nil {
			pending = append(pending, frame.ChildFrames...)
		} else if !c.hidden[frame.Frame.ID] {
			return errNotConcealed
		}
	}
	for id, remote := range s.tab.frames.remoteFrames() {
		if remote.parent != s || c.shown[id] != nil || c.hidden[id] {
			continue
		}
		// It does no harm if it lies inside a hidden frame.
		own, err := call(ctx, remote.session, FrameTimeout, cdppage.GetFrameTree, cdp.Empty{})
		if err != nil || c.shown[own.FrameTree.Frame.ParentID] != nil {
			return errNotConcealed
		}
	}
	return nil
}

func readPrint(pass Pass, s Session, stream cdpio.StreamHandle) ([]byte, error) {
	var pdf []byte
	for len(pdf) <= maxPrintSize {
		chunk, err := CallBrowser(pass, s, cdpio.Read, cdpio.ReadParams{Handle: stream, Size: printChunkSize})
		if err != nil {
			return nil, err
		}
		pdf = append(pdf, chunk.Data...)
		if chunk.EOF {
			return pdf, nil
		}
	}
	return nil, fault.New(fault.TooLarge, "a saved PDF may have %d MiB at most. Save a shorter page.", maxPrintSize>>20)
}
