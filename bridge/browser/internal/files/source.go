package files

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxUploadSize is the largest file that is sent to a site.
const MaxUploadSize = 1 << 30

// ErrTooLarge is for a file over [MaxUploadSize].
var ErrTooLarge = fault.New(fault.TooLarge, "a file may have 1 GiB at most. Send a smaller one.")

// A File is something to send to a site, given by one of a path on this machine, an address, and its bytes.
type File struct {
	Path, URL string
	Data      []byte
	// Name and Type default to what the path or the address suggests.
	Name, Type string

	// about says what Data is, if it is ours.
	about consent.Message
}

// Made returns a file that Tabwarden has made itself, such as a GIF. About says what it is.
func Made(name string, data []byte, about consent.Message) File {
	return File{Name: name, Data: data, about: about}
}

// A Source is a file as the user is shown it.
type Source struct {
	File
	// Shown names the file in a sentence.
	Shown consent.Message
	// Address is set for a file that is given by its URL.
	Address consent.Address

	opened *os.File
	info   os.FileInfo
	// unreadable is what is wrong with the path.
	// It is told only after the prompt, or any caller could explore the disk.
	unreadable error
}

// PlanUpload adds a file to an action. A path is opened now, so that what is sent is what was shown.
func PlanUpload(call *approval.Call, a *approval.Action, file File) (*Source, error) {
	a.Need(consent.Need{Scope: consent.FilesUpload, Origin: a.Site})
	s := &Source{File: file}
	var err error
	switch {
	case file.Path != "":
		err = s.planPath(call, a)
	case file.URL != "":
		err = s.planURL(call, a)
	default:
		about := cmp.Or(file.about, consent.Say("file.fromAgent", "a file from the agent"))
		s.Shown = withSize(about, int64(len(file.Data)))
	}
	if err != nil || s.unreadable != nil {
		return s, err
	}
	s.Name = cmp.Or(s.Name, "uploaded-file")
	s.Type = cmp.Or(s.Type, mime.TypeByExtension(filepath.Ext(s.Name)), "application/octet-stream")
	s.Type, _, _ = strings.Cut(s.Type, ";")
	s.Shown = consent.Say("file.named", "{{.File}} named {{.Name}}").
		With("File", s.Shown).
		With("Name", approval.QuoteExactly(s.Name))
	if file.Type != "" {
		s.Shown = consent.Say("file.typed", "{{.File}} of type {{.Type}}").
			With("File", s.Shown).
			With("Type", approval.QuoteExactly(s.Type))
	}
	return s, nil
}

func withSize(file consent.Message, size int64) consent.Message {
	return consent.Say("file.withSize", "{{.File}} ({{.Count}} bytes)").With("File", file).With("Count", size)
}

func (s *Source) planPath(call *approval.Call, a *approval.Action) error {
	if !filepath.IsAbs(s.Path) {
		return fault.New(fault.BadArgument, "the path is not absolute. Give the file's whole path.")
	}
	s.unreadable = s.open()
	if errors.Is(s.unreadable, ErrTooLarge) {
		return ErrTooLarge
	}
	if s.opened == nil {
		s.Shown = consent.Say("file.unreadable", "the file {{.Path}}, which cannot be read,").
			With("Path", approval.QuoteExactly(s.Path))
		return nil
	}
	call.Defer(func() { _ = s.opened.Close() })
	s.Name = cmp.Or(s.Name, filepath.Base(s.Path))
	s.Shown = withSize(phrase.File(approval.QuoteExactly(s.opened.Name())), s.info.Size())
	a.BindTo(s.info.ModTime().UnixNano())
	return nil
}

func (s *Source) planURL(call *approval.Call, a *approval.Action) error {
	var err error
	s.Address, err = ParseServerAddress(call, s.URL)
	if err != nil {
		return err
	}
	if parsed, err := url.Parse(s.Address.URL); err == nil && len(parsed.Path) > 1 {
		s.Name = cmp.Or(s.Name, path.Base(parsed.Path))
	}
	s.Shown = consent.Say("file.atAddress", "the file at {{.Address}}").
		With("Address", approval.QuoteExactly(s.Address.URL))
	a.Need(approval.ReadOf(s.Address.Origin))
	a.SendsTo = cmp.Or(a.SendsTo, approval.RecipientOf(call, s.Address))
	return nil
}

// ParseServerAddress is [approval.Call.ParseAddress] for an address that a request is sent to.
func ParseServerAddress(call *approval.Call, text string) (consent.Address, error) {
	address, err := call.ParseAddress(text)
	if err == nil && address.Origin == consent.Blank {
		return address, fault.New(fault.BadArgument, "about:blank takes no requests. Give an http or https address.")
	}
	return address, err
}

func (s *Source) open() error {
	// The user is shown where a link really leads.
	resolved, err := filepath.EvalSymlinks(s.Path)
	if err != nil {
		return cannotRead(err)
	}
	s.info, err = os.Stat(resolved)
	switch {
	case err != nil:
		return cannotRead(err)
	case !s.info.Mode().IsRegular(): // a pipe would hang on opening
		return fault.New(fault.BadArgument, "the path is not of a plain file. Give one file.")
	case s.info.Size() > MaxUploadSize:
		return ErrTooLarge
	}
	s.opened, err = os.Open(resolved)
	if err != nil {
		return cannotRead(err)
	}
	return nil
}

func cannotRead(err error) error {
	withoutPath := cmp.Or(errors.Unwrap(err), err)
	return fault.New(fault.NotFound, "the file cannot be read (%v). Check the path.", withoutPath)
}

// Remote reports whether the browser has to fetch the file from [Source.Address].
func (s *Source) Remote() bool { return s.Path == "" && s.URL != "" }

// Open returns the bytes of a file that is not remote, unless it has changed since the user was shown it.
func (s *Source) Open(driver.Pass) (io.Reader, error) {
	if s.unreadable != nil {
		return nil, s.unreadable
	}
	if s.opened == nil {
		return bytes.NewReader(s.Data), nil
	}
	now, err := s.opened.Stat()
	if err != nil || now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()) {
		return nil, fault.New(fault.PageChanged,
			"the file changed while the user was being asked, so it was not sent. Call again.")
	}
	return io.LimitReader(s.opened, s.info.Size()), nil
}

// maxScriptSize is the largest file that is run as a script. The prompt shows all of it.
const maxScriptSize = 1 << 20

// Script returns the code in a file that was given by its path, for the prompt to show.
func (s *Source) Script() (string, error) {
	if s.unreadable != nil {
		return "", s.unreadable
	}
	if s.info.Size() > maxScriptSize {
		return "", fault.New(fault.TooLarge, "a script's file may have 1 MiB at most. Run a smaller one.")
	}
	code, err := io.ReadAll(io.LimitReader(s.opened, maxScriptSize))
	return strings.TrimPrefix(string(code), "\ufeff"), err
}
