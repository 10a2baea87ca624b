package browser

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	uploadLimit = 1 << 30
	// pieceSize, in base64, still fits one message to the extension.
	pieceSize     = 720 << 10
	fileFetchTime = 2 * time.Minute
)

// A File is something to send to a site: by one of a path on this machine, an address, and its bytes.
type File struct {
	Path, URL string
	Data      []byte
	// Name and Type default to what the path or the address suggests.
	Name, Type string

	about string // what Data is, if it is ours
}

// A source is a file as the user was shown it.
type source struct {
	File
	shown      string
	address    consent.Address
	opened     *os.File
	info       os.FileInfo
	unreadable error
}

// planFile adds a file to a request. A path is opened now, so that what is sent is what was shown.
func (c *Call) planFile(r *consent.Request, file File) (s *source, err error) {
	s = &source{File: file}
	if need := (consent.Need{Scope: consent.FilesUpload, Origin: r.Site}); !slices.Contains(r.Needs, need) {
		r.Needs = append(r.Needs, need)
	}
	switch {
	case file.Path != "":
		// What is wrong with a path is told only after the prompt, or any caller could explore the disk.
		if s.unreadable = s.open(); fault.CodeOf(s.unreadable) == fault.TooLarge {
			return nil, s.unreadable
		} else if s.unreadable != nil {
			s.shown = "the file " + consent.Quote(file.Path, 4096) + ", which cannot be read,"
			return s, nil //nolint:nilerr // carry returns it
		}
		c.releases = append(c.releases, func() { _ = s.opened.Close() })
		s.Name = cmp.Or(file.Name, filepath.Base(file.Path))
		s.shown = fmt.Sprintf("the file %s (%d bytes)", consent.Quote(s.opened.Name(), 4096), s.info.Size())
		r.Binding += fmt.Sprint(s.info.ModTime().UnixNano())
	case file.URL != "":
		if s.address, err = c.destination(file.URL); err != nil {
			return nil, err
		}
		if parsed, err := url.Parse(s.address.URL); err == nil && len(parsed.Path) > 1 {
			s.Name = cmp.Or(file.Name, path.Base(parsed.Path))
		}
		s.shown = "the file at " + consent.Quote(s.address.URL, maxAddress)
		r.Needs = append(r.Needs, read(s.address.Origin))
	default:
		s.shown = fmt.Sprintf("%s (%d bytes)", cmp.Or(file.about, "a file from the agent"), len(file.Data))
	}
	s.Name = cmp.Or(s.Name, "uploaded-file")
	s.Type = cmp.Or(s.Type, mime.TypeByExtension(filepath.Ext(s.Name)), "application/octet-stream")
	s.Type, _, _ = strings.Cut(s.Type, ";")
	s.shown += " named " + consent.Quote(s.Name, 100)
	return s, nil
}

func (s *source) open() error {
	if !filepath.IsAbs(s.Path) {
		return fault.New(fault.BadArgument, "the path is not absolute. Give the file's whole path.")
	}
	// The user is shown where a link really leads. A pipe would hang on opening, so the kind is checked first.
	resolved, err := filepath.EvalSymlinks(s.Path)
	if err == nil {
		s.info, err = os.Stat(resolved)
	}
	switch {
	case err != nil:
	case !s.info.Mode().IsRegular():
		return fault.New(fault.BadArgument, "the path is not of a plain file. Give one file.")
	case s.info.Size() > uploadLimit:
		return fault.New(fault.TooLarge, "a file may have 1 GiB at most. Send a smaller one.")
	default:
		s.opened, err = os.Open(resolved)
	}
	if err != nil {
		return fault.New(fault.NotFound, "the file cannot be read (%v). Check the path.", cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// carry moves a file's bytes into a document, and returns it as files.js takes it.
func (c *Call) carry(ctx context.Context, s *source, into *document) (object, error) {
	blob := fmt.Sprint("file ", c.hub.serial.Add(1))
	context.AfterFunc(ctx, func() { _ = into.do(context.WithoutCancel(ctx), "dropBlob", object{"blob": blob}) })
	pour := func(from io.Reader) error {
		for piece := make([]byte, pieceSize); ; {
			n, readErr := io.ReadFull(from, piece)
			if _, err := run[any](ctx, into, workLimit, "addPiece", object{"blob": blob, "data": piece[:n]}); err != nil || isAny(readErr, io.EOF, io.ErrUnexpectedEOF) {
				return err
			} else if readErr != nil {
				return readErr
			}
		}
	}
	var err error
	switch {
	case s.unreadable != nil:
		return nil, s.unreadable
	case s.opened != nil:
		if now, err := s.opened.Stat(); err != nil || now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()) {
			return nil, fault.New(fault.PageChanged, "the file changed while the user was being asked, so it was not sent. Call again.")
		}
		err = pour(io.LimitReader(s.opened, s.info.Size()))
	case s.URL != "":
		err = c.onOrigin(ctx, into.tab.profile, s.address.Origin, func(doc *document) error {
			switch response, body, err := doc.fetch(ctx, object{"url": s.address.URL, "method": "GET"}, fileFetchTime); {
			case err != nil:
				return err
			case response.Status/100 != 2:
				return fault.New(fault.NotFound, "the file's address answers with status %d. Check it.", response.Status)
			case response.Size > uploadLimit:
				return fault.New(fault.TooLarge, "a file may have 1 GiB at most. Send a smaller one.")
			default:
				return pour(body)
			}
		})
	default:
		err = pour(bytes.NewReader(s.Data))
	}
	return object{"blob": blob, "name": s.Name, "type": s.Type}, err
}

// A blobReader reads bytes that files.js holds.
type blobReader struct {
	ctx        context.Context
	doc        *document
	blob       string
	size, from int64
	piece      []byte
}

func (b *blobReader) Read(p []byte) (n int, err error) {
	if len(b.piece) == 0 {
		if b.from >= b.size {
			return 0, io.EOF
		}
		if b.piece, err = run[[]byte](b.ctx, b.doc, workLimit, "readPiece", object{"blob": b.blob, "from": b.from, "size": pieceSize}); err != nil {
			return 0, err
		}
		b.from += pieceSize
	}
	n = copy(p, b.piece)
	b.piece = b.piece[n:]
	return n, nil
}

// Upload puts a file into a file input, or drops it on another element. With add, an input that takes several
// keeps those that it has. It returns the names of the files that the input then holds.
func (c *Call) Upload(ctx context.Context, where Where, target Target, file File, add bool) (effect Effect, names []string, err error) {
	s, el, err := c.find(ctx, where, target, toUpload)
	if err != nil {
		return effect, nil, err
	}
	r := c.describe(s, el, consent.PageAct, "send a file from your browser", "")
	source, err := c.planFile(&r, file)
	if err != nil {
		return effect, nil, err
	}
	if r.Action = "Give " + source.shown + " to " + el.String(); len(r.Action) > 300 {
		r.Detail = source.shown
	}
	c.means(r, el, flow.Step{Kind: flow.Upload, Value: file.Path})
	effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) error {
		carried, err := c.carry(ctx, source, el.doc)
		if err != nil {
			return err
		}
		d.fired = true
		names, err = run[[]string](ctx, el.doc, answerLimit, "giveFile", object{"bound": el.bound(d.pass), "file": carried, "add": add})
		if interrupted(err) { // the page took the file, and opened a dialog or went on
			names = []string{source.Name}
		}
		return err
	})
	return effect, names, err
}
