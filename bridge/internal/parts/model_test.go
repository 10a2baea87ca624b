package parts

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsWith(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func ignoreProgress(int64, int64) {}

// mirrored returns a store whose mirror is a folder with the real runtimes.
func mirrored(t *testing.T) Store {
	t.Helper()
	folder := t.TempDir()
	if said, err := exec.Command("../../../packaging/runtimes", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	s := In(t.TempDir())
	must(t, s.SetMirror(folder))
	return s
}

func TestAModelFromTheHubIsResumedAndChecked(t *testing.T) {
	model := []byte(ggufMark + strings.Repeat("weights", 2000))
	var mood, askedRange atomic.Value
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		askedRange.Store(r.Header.Get("Range"))
		switch {
		case r.URL.Path == "/makers/small/resolve/main/small.gguf":
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(model)))
			w.Header().Set("X-Linked-Size", fmt.Sprint(len(model)))
			http.Redirect(w, r, "/storage", http.StatusFound)
		case r.URL.Path != "/storage":
			http.NotFound(w, r)
		case mood.Load() == "cuts":
			_, _ = w.Write(model[:5000])
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		case mood.Load() == "garbles":
			_, _ = w.Write(bytes.ToUpper(model))
		default:
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(model))
		}
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	s := mirrored(t)
	pull := func(how string) error {
		mood.Store(how)
		return s.PullModel(t.Context(), "makers/small/small.gguf", ignoreProgress)
	}

	failsWith(t, s.PullModel(t.Context(), "", ignoreProgress), "404 Not Found for /ggml-org/Qwen3-1.7B-GGUF/resolve/main/")
	failsWith(t, pull("garbles"), "wrong checksum")
	failsWith(t, pull("cuts"), "cut off")
	if s.Model() != (Model{}) {
		t.Errorf("half a model was installed: %v", s.Model())
	}
	must(t, pull("works"))
	if installed, _ := os.ReadFile(s.ModelPath()); askedRange.Load() != "bytes=5000-" || !bytes.Equal(installed, model) {
		t.Errorf("asked for %v, and installed %d bytes", askedRange.Load(), len(installed))
	}

	must(t, os.Truncate(s.ModelPath(), 100))
	failsWith(t, s.CheckModel(), "damaged")
	must(t, pull("works"))
	must(t, s.CheckModel())
}

func TestABadFileLeavesTheModelAsItWas(t *testing.T) {
	s := mirrored(t)
	pull := func(name, content string, size int64) error {
		file := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(file, []byte(content), 0o600))
		must(t, os.Truncate(file, size))
		return s.PullModel(t.Context(), file, ignoreProgress)
	}
	must(t, pull("first.gguf", ggufMark, 100))
	must(t, pull("second.gguf", ggufMark, 200))
	failsWith(t, pull("page.gguf", "<html>", 100), "not a model in the GGUF format")
	failsWith(t, pull("large.gguf", ggufMark, 3<<30), "2 GiB at most")
	failsWith(t, s.PullModel(t.Context(), "missing.gguf", ignoreProgress), "neither a file here nor")
	if files, _ := filepath.Glob(s.path("*.gguf")); s.Model().Name != "second" || len(files) != 1 || s.CheckModel() != nil {
		t.Errorf("the model is %v, in %v", s.Model(), files)
	}
	must(t, s.RemoveModel())
	if files, _ := filepath.Glob(s.path("*.gguf")); s.Model().Name != "" || len(files) != 0 {
		t.Errorf("%v is left", files)
	}
}

func TestOnlyThePinnedRuntimeIsServed(t *testing.T) {
	s := mirrored(t)
	packaged := Store{dir: t.TempDir(), packaged: []string{s.Mirror()}}
	if _, err := packaged.ReadRuntimeFile("pyodide.mjs"); err != nil || !packaged.Has(Python()) || s.Has(Python()) {
		t.Errorf("a package's runtimes are not found: %v", err)
	}
	must(t, s.PullRuntime(t.Context(), Python(), ignoreProgress))
	for _, folder := range []string{s.dir, s.Mirror()} {
		must(t, os.WriteFile(filepath.Join(folder, "pyodide.mjs"), make([]byte, Python()[0].Size), 0o600))
	}
	_, err := s.ReadRuntimeFile("pyodide.mjs")
	failsWith(t, err, "damaged")
	if s.Has(Python()) {
		t.Error("a damaged runtime counts as installed")
	}
	failsWith(t, s.PullRuntime(t.Context(), Python(), ignoreProgress), "wrong checksum")
	_, err = s.ReadRuntimeFile(mirrorFile)
	failsWith(t, err, "no runtime has")
	failsWith(t, s.SetMirror("ftp://mirror.test"), "neither an http")
}

func TestABadMirrorLeavesTheOneBefore(t *testing.T) {
	s := In(t.TempDir())
	must(t, s.SetHubMirror("https://mirror.test/hub/"))
	for _, bad := range []string{"mirror.test", "httpx://mirror.test", "https://:80", "https://mirror.test/?a", "https://a b", s.dir} {
		failsWith(t, s.SetHubMirror(bad), "not the address of a mirror")
	}
	if s.Hub() != "https://mirror.test/hub" || s.Mirror() != "" {
		t.Errorf("the mirrors are %q and %q", s.Hub(), s.Mirror())
	}
}
