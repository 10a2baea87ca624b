package assistant

import (
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/tabwarden/tabwarden/assets"
	"github.com/tabwarden/tabwarden/extension"
)

// sidePanels are the origins of our extension, whether it is unpacked or from a store.
func sidePanels() string {
	return "chrome-extension://" + strings.Join(extension.IDs(), " chrome-extension://")
}

// pagePolicy lets the page run its own files and call its own origin, and lets only our side panel frame it.
// With Trusted Types, no string can become markup.
func pagePolicy() string {
	return "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self' data:; " +
		"connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; " +
		"frame-ancestors " + sidePanels() + "; require-trusted-types-for 'script'; trusted-types worker"
}

// sandboxPolicy gives the frame of a model or of Python an origin of its own, and no address but those of the blobs
// that it is handed. Its workers inherit it.
func sandboxPolicy() string {
	return "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; " +
		"worker-src blob:; connect-src blob:; base-uri 'none'; form-action 'none'; " +
		"frame-ancestors 'self' " + sidePanels()
}

func withPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy())
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// routeFiles serves the files that are built in, which need no token.
func routeFiles(mux *http.ServeMux) {
	mux.Handle("GET /assistant", file(assets.Assistant, "assistant/index.html"))
	mux.Handle("GET /assistant/{$}", file(assets.Assistant, "assistant/index.html"))
	mux.Handle("GET /assistant/icon.png", file(assets.Icons, "icons/app.png"))
	mux.HandleFunc("GET /assistant/{name...}", func(w http.ResponseWriter, r *http.Request) {
		file(assets.Assistant, "assistant/"+r.PathValue("name"))(w, r)
	})
	mux.HandleFunc("GET /assistant/translations/{name}", func(w http.ResponseWriter, r *http.Request) {
		file(assets.Translations, "translations/assistant/"+r.PathValue("name"))(w, r)
	})
	mux.HandleFunc("GET /assistant/sandbox/frame.html", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", sandboxPolicy())
		// Threads need an isolated document. This isolates the frame alone, so it works in the side panel too.
		w.Header().Set("Document-Isolation-Policy", "isolate-and-require-corp")
		file(assets.Assistant, "assistant/sandbox/frame.html")(w, r)
	})
}

func file(files fs.FS, name string) http.HandlerFunc {
	// Windows lets its registry say what a script or a style sheet is, and a browser refuses a wrong type.
	kinds := map[string]string{
		".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".png": "image/png", ".json": "application/json",
	}
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", kinds[path.Ext(name)])
		_, _ = w.Write(data)
	}
}
