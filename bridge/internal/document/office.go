package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
)

// encryptedStream is the name, in UTF-16, of the stream in which a compound file keeps an encrypted document.
const encryptedStream = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"

func refuseCompoundFile(data []byte) error {
	if bytes.Contains(data, []byte(encryptedStream)) {
		return ErrEncrypted
	}
	return errOldOffice
}

// An officeFile is a Word or Excel file: a ZIP archive of XML parts that name one another. See ECMA-376, part 2.
type officeFile struct {
	// parts are by their names in lower case.
	parts map[string]*zip.File
}

func readOffice(ctx context.Context, data []byte) (Document, error) {
	file, err := openOffice(data)
	if err != nil {
		return Document{}, err
	}
	for _, main := range file.related("", "officeDocument") {
		switch {
		case strings.HasPrefix(main, "word/"):
			return readDOCX(ctx, file, main)
		case strings.HasPrefix(main, "xl/") && path.Ext(main) == ".xml":
			return readXLSX(ctx, file, main, data)
		}
	}
	return Document{}, errOtherKind
}

// openOffice unpacks nothing. The sizes that the archive states can be relied on, since archive/zip reads no further.
func openOffice(data []byte) (officeFile, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return officeFile{}, damaged("Word, Excel or ZIP")
	}
	if len(archive.File) > maxParts {
		return officeFile{}, errTooManyParts
	}
	file := officeFile{parts: map[string]*zip.File{}}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpackedSize+1)
		file.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if unpacked > maxUnpackedSize {
		return officeFile{}, errUnpacksLarge
	}
	return file, nil
}

// decode lends out a decoder for a part.
func (f officeFile) decode(name string, use func(*xml.Decoder) error) error {
	part := f.parts[strings.ToLower(name)]
	if part == nil {
		return errors.New("a part is missing")
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	return use(xml.NewTokenDecoder(&shallowTokens{source: decoder}))
}

// maxNesting is far more than any real document has. The decoder keeps an entry for each open element.
const maxNesting = 1000

// shallowTokens passes tokens on, and fails if their elements are nested too deeply.
type shallowTokens struct {
	source *xml.Decoder
	depth  int
}

// Token implements [xml.TokenReader]. The decoder that reads it matches the tags and resolves their prefixes.
func (t *shallowTokens) Token() (xml.Token, error) {
	token, err := t.source.RawToken()
	switch token.(type) {
	case xml.StartElement:
		t.depth++
	case xml.EndElement:
		t.depth--
	}
	if t.depth > maxNesting {
		return nil, errors.New("its elements are nested too deeply")
	}
	return token, err
}

// eachElement decodes, one at a time, the elements of a part that have a name.
func eachElement[T any](ctx context.Context, f officeFile, part, name string, use func(T) error) error {
	return f.decode(part, func(decoder *xml.Decoder) error {
		for ctx.Err() == nil {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			start, isStart := token.(xml.StartElement)
			if !isStart || start.Name.Local != name {
				continue
			}
			var element T
			if err := decoder.DecodeElement(&element, &start); err != nil {
				return err
			}
			if err := use(element); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
}

// related returns the names of the parts of one type that a part refers to. The empty name stands for the whole file.
func (f officeFile) related(source, partType string) []string {
	folder, base := path.Split(source)
	var list struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	// A part that refers to nothing has no such list.
	_ = f.decode(folder+"_rels/"+base+".rels", func(decoder *xml.Decoder) error { return decoder.Decode(&list) })
	var names []string
	seen := map[string]bool{}
	for _, relationship := range list.Relationship {
		name := path.Join(folder, relationship.Target)
		if path.IsAbs(relationship.Target) {
			name = relationship.Target[1:]
		}
		name = strings.ToLower(name)
		if path.Base(relationship.Type) == partType && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// explainOffice words a failure to read a part, unless it is a limit or the end of the context.
func explainOffice(ctx context.Context, format string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(err, errTooMuchText) || errors.Is(err, errTooManyPages) {
		return err
	}
	return damaged(format)
}
