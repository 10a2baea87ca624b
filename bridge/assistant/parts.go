package assistant

import (
	"mime/multipart"
	"net/http"
	"os"
	"time"

	"github.com/tabwarden/tabwarden/bridge/internal/parts"
)

// The model and the runtimes that run in the browser: what an interface needs of them, and their routes.

type (
	// PartsStore is the folder of a home that holds them.
	PartsStore = parts.Store
	// Parts is that folder in the running app, which fetches them in the background.
	Parts = parts.Live
	// PartsStatus says which of them are installed, and how a download is going.
	PartsStatus = parts.Status
)

// PartsIn returns the store in a folder, which need not exist.
func PartsIn(dir string) PartsStore { return parts.In(dir) }

// Python returns the files of Python's runtime.
func Python() parts.Runtime { return parts.Python() }

// DefaultModelSize is the size of the default model's file, in bytes.
func DefaultModelSize() int64 { return parts.DefaultModel("").Size }

func runtimeNamed(name string) parts.Runtime {
	return map[string]parts.Runtime{"wllama": parts.ChatRuntime(), "python": parts.Python()}[name]
}

func (s *Service) startDownload(w http.ResponseWriter, r *http.Request) {
	switch r.PathValue("part") {
	case "model":
		s.config.Parts.StartModelSetUp()
	case "python":
		s.config.Parts.StartRuntimePull(parts.Python())
	default:
		http.NotFound(w, r)
	}
}

func (s *Service) cancelDownload(http.ResponseWriter, *http.Request) { s.config.Parts.Job.Cancel() }

func (s *Service) serveModel(w http.ResponseWriter, r *http.Request) {
	model, err := os.Open(s.config.Parts.ModelPath())
	if err != nil {
		reply(w, nil, err)
		return
	}
	defer model.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeContent(w, r, "", time.Time{}, model)
}

// serveRuntime sends all the files of a runtime as form data, which a browser takes apart by itself.
func (s *Service) serveRuntime(w http.ResponseWriter, r *http.Request) {
	files := map[string][]byte{}
	for _, name := range runtimeNamed(r.PathValue("runtime")).Names() {
		data, err := s.config.Parts.ReadRuntimeFile(name)
		if err != nil {
			reply(w, nil, err)
			return
		}
		files[name] = data
	}
	form := multipart.NewWriter(w)
	w.Header().Set("Content-Type", form.FormDataContentType())
	for name, data := range files {
		if part, err := form.CreateFormFile(name, name); err == nil {
			_, _ = part.Write(data) // a page that has gone needs no answer
		}
	}
	_ = form.Close()
}
