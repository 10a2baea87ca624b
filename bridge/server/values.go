package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
)

// maxValues is how many values one message may hold. Decoded, each takes up to a hundred times its bytes,
// so a message within [MaxRequest] could fill the memory before any tool has looked at it.
const maxValues = 200_000

var tooManyValues = fmt.Sprintf("too_large: a request may hold %d values at most. Send shorter lists.", maxValues)

// hasTooManyValues counts, without decoding them, the members of a JSON text's arrays and objects.
func hasTooManyValues(message []byte) bool {
	count := 0
	inString := false
	for i := 0; i < len(message) && count <= maxValues; i++ {
		switch c := message[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count > maxValues
}

// limitValues refuses a request whose body has too many values.
func limitValues(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isSmall := r.ContentLength >= 0 && r.ContentLength <= maxValues
		if isSmall || strings.HasPrefix(r.URL.Path, "/assistant") { // the assistant's proxy holds no MCP message
			next.ServeHTTP(w, r)
			return
		}
		body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
		_, _ = body.ReadFrom(r.Body) // the handler finds a body that broke off to be no JSON
		if hasTooManyValues(body.Bytes()) {
			http.Error(w, tooManyValues, http.StatusRequestEntityTooLarge)
			return
		}
		r.Body = io.NopCloser(body)
		next.ServeHTTP(w, r)
	})
}

// refuseValues returns the answer to a message that has too many values.
func refuseValues(message []byte) mcp.JSONRPCError {
	var head struct{ ID json.RawMessage }
	var id mcp.RequestId
	if json.Unmarshal(message, &head) == nil && !hasTooManyValues(head.ID) {
		_ = json.Unmarshal(head.ID, &id) // without one, the answer has a null id
	}
	return mcp.NewJSONRPCError(id, mcp.INVALID_REQUEST, tooManyValues, nil)
}
