package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/consent"
)

type (
	originKey struct{}
	clientKey struct{}
)

// guard keeps out, on every route, the web pages that the user has not allowed.
func (s *Server) guard(port int, next http.Handler) http.Handler {
	hosts := []string{fmt.Sprint("127.0.0.1:", port), fmt.Sprint("localhost:", port), fmt.Sprint("[::1]:", port)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Add("Vary", "Origin")
		origin := strings.Join(r.Header.Values("Origin"), ",")
		fromOtherSite := strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site")
		switch {
		case !slices.Contains(hosts, strings.ToLower(r.Host)):
			http.Error(w, "Tabwarden answers only at its loopback address.", http.StatusForbidden)
			return
		case origin == "http://"+r.Host, origin == "" && (!fromOtherSite || framesAssistant(r)):
			origin = ""
		case origin == "" || !s.config.Doorman.Allows(origin):
			http.Error(w, "This web origin is not allowed. The user can allow it on Tabwarden's Clients page.", http.StatusForbidden)
			return
		default:
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Expose-Headers", mcpserver.HeaderKeySessionID)
		}
		mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		switch {
		case r.Method == http.MethodOptions:
			w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
			w.Header().Set("Access-Control-Allow-Headers",
				"Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id, Last-Event-ID")
			w.Header().Set("Access-Control-Allow-Private-Network", "true")
			w.Header().Set("Access-Control-Max-Age", "600")
			w.WriteHeader(http.StatusNoContent)
		case r.Method == http.MethodPost && mediaType != "application/json" && !strings.HasPrefix(r.URL.Path, "/.well-known/"):
			// Other types are the ones that a page can send without asking first.
			http.Error(w, "The body must be application/json.", http.StatusUnsupportedMediaType)
		case tooLarge(r):
			http.Error(w, fmt.Sprintf("too_large: a request may have %d MiB at most. Pass a large file by its path.", MaxRequest>>20),
				http.StatusRequestEntityTooLarge)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), originKey{}, origin)))
		}
	})
}

// framesAssistant reports whether a request loads the assistant's page into a frame, as the side panel does.
// The page's own policy says who may frame it.
func framesAssistant(r *http.Request) bool {
	return r.Method == http.MethodGet && r.URL.Path == "/assistant" && r.Header.Get("Sec-Fetch-Dest") == "iframe"
}

// tooLarge reports whether a request is over the limit. One that states no length is read ahead, since mcp-go would refuse it without the code.
func tooLarge(r *http.Request) bool {
	if r.ContentLength >= 0 {
		return r.ContentLength > MaxRequest
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, MaxRequest+1)) // the handler finds a body that broke off to be no JSON
	r.Body = io.NopCloser(bytes.NewReader(start))
	return len(start) > MaxRequest
}

// identify checks the token, if there is one. A wrong one never falls back to an unverified caller.
func (s *Server) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var client consent.Client
		if headers := r.Header.Values("Authorization"); len(headers) > 0 {
			err := pairing.ErrUnknownToken
			if words := strings.Fields(strings.Join(headers, " ")); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
				client, err = s.config.Doorman.Verify(words[1])
			}
			if errors.Is(err, pairing.ErrUnknownToken) {
				w.Header().Set("WWW-Authenticate", challenge(err))
				http.Error(w, tokenRefusal(err), http.StatusUnauthorized)
				return
			} else if err != nil {
				http.Error(w, tokenRefusal(err), http.StatusServiceUnavailable)
				return
			}
		}
		client.Origin, _ = r.Context().Value(originKey{}).(string)
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), clientKey{}, client)))
	})
}

// RevokedRefusal is what a client is told once the user has revoked it.
const RevokedRefusal = "denied: the user revoked this client, and nothing was done. " +
	"Do not try again; only the user can connect it anew, on Tabwarden's Clients page."

// challenge says why in the header too, since some clients never show the body of a 401.
func challenge(err error) string {
	if errors.Is(err, pairing.ErrRevoked) {
		return `Bearer error="invalid_token", error_description="The user revoked this client"`
	}
	return `Bearer error="invalid_token"`
}

func tokenRefusal(err error) string {
	if errors.Is(err, pairing.ErrRevoked) {
		return RevokedRefusal
	}
	if errors.Is(err, pairing.ErrUnknownToken) {
		return `denied: this token belongs to no connected client. Use the client's present token, or get a new one on Tabwarden's Clients page.`
	}
	return fmt.Sprintf("denied: the token cannot be checked: %v.", err)
}

// caller says who made the request of ctx. What a client calls itself is kept only to be shown as a claim.
func caller(ctx context.Context) consent.Client {
	client, _ := ctx.Value(clientKey{}).(consent.Client)
	session := mcpserver.ClientSessionFromContext(ctx)
	if session != nil {
		client.Session = session.SessionID()
	}
	if client.Paired() {
		return client
	}
	if info := mcpserver.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
		client.Name = info.ClientInfo.Name
	} else if named, ok := session.(mcpserver.SessionWithClientInfo); ok {
		client.Name = named.GetClientInfo().Name
	}
	return client
}
