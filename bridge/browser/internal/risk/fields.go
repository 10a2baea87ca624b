package risk

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// maxFields is how many fields of a request are looked at and shown.
const maxFields = 200

// A Write is a request that may change something, taken apart.
type Write struct {
	Method, URL string
	// Fields are those of the body. A value inside JSON has its path as its name, such as "order.total".
	Fields []driver.Field
	// Partial is set if the body holds more than Fields.
	Partial bool
}

// Key is the same for two requests that send the same, even if their bodies are framed differently.
func (w Write) Key() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", w.Method, w.URL, w.Fields)))
}

// IsSecretField reports whether a field holds a password, a card or a token, going by its name.
func IsSecretField(field driver.Field) bool {
	return tokenField.MatchString(field.Name) || consent.LooksSecret(field.Name)
}

// ParseWrite takes a request apart. A text that is neither a form nor JSON is one field.
func ParseWrite(method, address, contentType string, body []byte) Write {
	write := Write{Method: method, URL: address}
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	start := bytes.TrimSpace(body)
	switch {
	case strings.HasPrefix(mediaType, "multipart/"):
		write.Fields = multipartFields(body, parameters["boundary"])
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("[")): // a beacon calls its JSON plain text
		write.Fields = jsonFields(body)
	case mediaType == "application/graphql":
		write.Fields = []driver.Field{{Name: "query", Value: string(body)}}
	case bytes.ContainsRune(body, '='):
		write.Fields = queryFields(string(body))
	case len(body) > 0 && utf8.Valid(body):
		write.Fields = []driver.Field{{Name: "text", Value: string(body)}}
	}
	write.Partial = len(write.Fields) > maxFields || len(write.Fields) == 0 && !isEmpty(start)
	write.Fields = write.Fields[:min(len(write.Fields), maxFields)]
	return write
}

func isEmpty(body []byte) bool { return len(bytes.Trim(body, "{}[]")) == 0 }

// queryFields keeps the fields in their order, which url.ParseQuery would not.
func queryFields(query string) []driver.Field {
	var fields []driver.Field
	for pair := range strings.SplitSeq(query, "&") {
		parsed, _ := url.ParseQuery(pair)
		for name, values := range parsed {
			fields = append(fields, driver.Field{Name: name, Value: values[0]})
		}
	}
	return fields
}

func multipartFields(body []byte, boundary string) []driver.Field {
	var fields []driver.Field
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return fields
		}
		value := part.FileName()
		if value == "" {
			text, _ := io.ReadAll(part)
			value = string(text)
		}
		fields = append(fields, driver.Field{Name: part.FormName(), Value: value})
	}
}

// jsonFields reads as far as the JSON is whole, since a long body reaches us cut off.
func jsonFields(body []byte) []driver.Field {
	var fields []driver.Field
	decoder := jsontext.NewDecoder(bytes.NewReader(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for len(fields) <= maxFields {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		isName := container == '{' && length%2 == 1
		if !isName && !strings.ContainsRune("{}[]", rune(token.Kind())) {
			value := token.String()
			path := slices.Collect(decoder.StackPointer().Tokens())
			fields = append(fields, driver.Field{Name: strings.Join(path, "."), Value: value})
		}
	}
	return fields
}

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	// lastName finds "status" in "order.status", "order[status]" and "items-0-status".
	lastName = regexp.MustCompile(`([^.\[\]-]+)\]?(?:\[\])?$`)
)

// wordsOf splits a name such as deleteUser or delete_user into words in lower case.
func wordsOf(name string) []string {
	spaced := strings.ToLower(camelHump.ReplaceAllString(name, "$1 $2"))
	return strings.FieldsFunc(spaced, func(r rune) bool { return !unicode.IsLetter(r) })
}

// shortName returns the last part of a field's name, as words in lower case with single spaces.
func shortName(field driver.Field) string {
	match := lastName.FindStringSubmatch(field.Name)
	if match == nil {
		return ""
	}
	return strings.Join(wordsOf(match[1]), " ")
}

// allFields returns the fields of the query and then those of the body.
func (w Write) allFields() []driver.Field {
	address, err := url.Parse(w.URL)
	if err != nil {
		return w.Fields
	}
	return append(queryFields(address.RawQuery), w.Fields...)
}

// valuesOf returns the values of the fields whose short name is in a set.
func (w Write) valuesOf(names wordSet) []string {
	var values []string
	for _, field := range w.allFields() {
		if names[shortName(field)] && field.Value != "" {
			values = append(values, field.Value)
		}
	}
	return values
}

func (w Write) has(names wordSet) bool { return len(w.valuesOf(names)) > 0 }

// pathSegments returns the words of each segment of the path. A segment that holds an id gives nil.
func (w Write) pathSegments() [][]string {
	address, err := url.Parse(w.URL)
	if err != nil {
		return nil
	}
	var segments [][]string
	for segment := range strings.FieldsFuncSeq(address.Path, func(r rune) bool { return r == '/' }) {
		if strings.ContainsAny(segment, "0123456789") && !strings.Contains(segment, ":") {
			segments = append(segments, nil)
		} else {
			segments = append(segments, wordsOf(fileExtension.ReplaceAllString(segment, "")))
		}
	}
	return segments
}

var fileExtension = regexp.MustCompile(`\.(php|json|aspx?|jsp|do|cgi|html?)$`)
