package tools_test

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"image/gif"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// uploads serves /upload, and returns what has come in: "field name type sha256" for a file, "field value" for the rest.
func uploads(s *harness.Site) func() []string {
	s.At("/upload", "Uploaded")
	return func() (parts []string) {
		for _, seen := range s.Seen("/upload") {
			reader := check.Must((&http.Request{
				Header: seen.Header, Body: io.NopCloser(strings.NewReader(seen.Body)),
			}).MultipartReader())
			for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
				if data := check.Must(io.ReadAll(part)); part.FileName() != "" {
					parts = append(parts,
						fmt.Sprint(part.FormName(), " ", part.FileName(), " ", part.Header.Get("Content-Type"), " ", digestOf(data)))
				} else {
					parts = append(parts, part.FormName()+" "+string(data))
				}
			}
		}
		return parts
	}
}

func digestOf(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

func TestUploadsWithFileAccessOff(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	check.Equal(t, "file access", w.Browser.Chrome(t, `chrome.extension.isAllowedFileSchemeAccess()`), "false")
	received := uploads(w.Site)
	big := make([]byte, 60<<20)
	rand.Read(big)
	folder := harness.TempDir("files")
	check.NoError(t, os.WriteFile(filepath.Join(folder, "отчёт.pdf"), big, 0o600))
	check.NoError(t, os.Symlink(filepath.Join(folder, "отчёт.pdf"), filepath.Join(folder, "innocent.pdf")))
	drive := harness.NewSite(t, "drive.test")
	w.Browser.OpenTab(t, drive.Origin+"/login")
	private := drive.Handle("/photo.png", func(out http.ResponseWriter, r *http.Request) {
		fmt.Fprint(out, "signed in: ", harness.SignedIn(r))
	})
	w.Visit(`<form method="post" enctype="multipart/form-data" action="/upload"><label id="l">Attach<input name="f" type="file" multiple hidden></label><button>Go</button></form>
		<div id="zone" ondrop="event.preventDefault(); saw(event.dataTransfer.files[0].name)">Drop here</div><p>Words</p>`)

	w.User(harness.Only(w.Site.Origin))
	w.Fails("denied", "chrome_upload_file", args{"selector": "input", "fileUrl": private})
	check.Equal(t, "fetches before consent", len(drive.Seen("/photo.png")), 0)
	w.User(harness.Generous)
	w.OK("chrome_upload_file", args{"selector": "input", "filePath": filepath.Join(folder, "innocent.pdf")})
	check.Contains(t, w.Asked()[0].Action, filepath.Join(folder, "отчёт.pdf"))
	check.Lacks(t, fmt.Sprint(w.Asked()[0].Choices), "task")
	w.OK("chrome_upload_file", args{"selector": "#l", "fileUrl": private, "multiple": true})
	last := w.OK("chrome_upload_file",
		args{"selector": "input", "base64Data": "aGk=", "fileName": "n.html", "multiple": true})
	check.Equal(t, "fileCount", last.Num("fileCount"), 3)
	w.OK("chrome_upload_file", args{"selector": "#zone", "base64Data": "", "fileName": "dropped.txt"})
	w.Site.Sees(t, "dropped.txt")

	huge := check.Must(os.Create(filepath.Join(folder, "huge")))
	check.NoError(t, errors.Join(huge.Truncate(1<<30+1), huge.Close()))
	w.Fails("too_large", "chrome_upload_file", args{"selector": "input", "filePath": huge.Name()})
	w.Fails("not_found", "chrome_upload_file", args{"selector": "input", "filePath": filepath.Join(folder, "none")})
	w.Fails("not_found", "chrome_upload_file", args{"selector": "input", "fileUrl": drive.Origin + "/none"})
	w.Fails("bad_argument", "chrome_upload_file", args{"selector": "input", "filePath": folder})
	w.Fails("bad_argument", "chrome_upload_file", args{"selector": "input", "base64Data": "!!"})
	w.Fails("bad_argument", "chrome_upload_file", args{"selector": "p", "base64Data": "aGk="})
	w.Fails("blocked_url", "chrome_upload_file", args{"selector": "input", "fileUrl": "file:///etc/passwd"})
	w.Click("button")
	w.Site.Receives(t, "/upload")
	check.Equal(t, "received", strings.Join(received(), "; "), "f innocent.pdf application/pdf "+digestOf(big)+
		"; f photo.png image/png "+digestOf([]byte("signed in: true"))+"; f n.html text/html "+digestOf([]byte("hi")))
	check.Equal(t, "what the other site saw of the stand-in", drive.Seen("/")[0].Method, http.MethodHead)
	check.Equal(t, "tabs", len(w.Browser.Tabs(t)), 3)
}

func TestRequestsWithThePagesCookies(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	api := harness.NewSite(t, "api.test")
	elsewhere := harness.NewSite(t, "elsewhere.test")
	w.Browser.OpenTab(t, api.Origin+"/login")
	echo := api.Handle("/echo", func(out http.ResponseWriter, r *http.Request) {
		out.WriteHeader(http.StatusCreated)
		fmt.Fprint(out, r.Method, " ", harness.SignedIn(r), " ", r.Header.Get("X-Count"), " ",
			string(check.Must(io.ReadAll(r.Body))))
	})
	sent := w.OK("chrome_network_request",
		args{"url": echo, "method": "put", "headers": args{"X-Count": 3}, "body": `{"a":"é"}`})
	check.Equal(t, "response", fmt.Sprint(sent.Num("response.status"), " ", sent.Str("response.body")),
		`201 PUT true 3 {"a":"é"}`)
	check.Contains(t, w.Asked()[0].Detail, "PUT "+echo, "X-Count: 3", `{"a":"é"}`)

	received := uploads(api)
	path := filepath.Join(harness.TempDir("files"), "a.bin")
	check.NoError(t, os.WriteFile(path, []byte("disk"), 0o600))
	w.OK("chrome_network_request", args{"url": api.Origin + "/upload", "method": "POST", "formData": args{
		"fields": args{"n": 1},
		"files":  []args{{"name": "f", "filePath": path, "filename": "b.csv", "contentType": "text/csv"}},
	}})
	w.OK("chrome_network_request", args{
		"url": api.Origin + "/upload", "method": "POST", "formData": [][]string{{"t", "a:b"}, {"g", "base64:aGk=", "c.png"}},
	})
	check.Equal(t, "multipart", strings.Join(received(), "; "),
		"n 1; f b.csv text/csv "+digestOf([]byte("disk"))+"; t a:b; g c.png image/png "+digestOf([]byte("hi")))

	local := harness.NewSite(t, "localhost")
	w.OK("chrome_network_request", args{"url": local.Origin + "/done"})
	check.Equal(t, "requests that a secure site sees", len(local.Seen("")), 1)

	binary := w.OK("chrome_network_request",
		args{"url": api.Handle("/bytes", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "\xff\x00") })})
	check.Equal(t, "binary", binary.Str("response.encoding")+" "+binary.Str("response.body"),
		"base64 "+base64.StdEncoding.EncodeToString([]byte{0xff, 0}))
	w.Fails("request_failed", "chrome_network_request", args{"url": api.Redirect(elsewhere.Origin + "/done")})
	check.Equal(t, "requests that the other site saw", len(elsewhere.Seen("")), 0)
	w.Fails("timeout", "chrome_network_request", args{
		"url": api.Handle("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), "timeout": 200,
	})
	w.Fails("bad_argument", "chrome_network_request", args{"url": echo, "headers": args{"X": "a\r\nY: b"}})
	w.Fails("bad_argument", "chrome_network_request", args{"url": echo, "body": "with GET"})
}

func TestDownload(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	serve := func(s *harness.Site, name string) string {
		return s.Handle("/"+name, func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Disposition", "attachment; filename="+name)
			fmt.Fprint(out, "content of ", name)
		})
	}
	w.Visit(`<a href="` + serve(w.Site, "statement.txt") + `">Get</a>`)
	w.Click("a")
	w.Browser.Chrome(t, `chrome.downloads.download({ url: %q })`, serve(harness.NewSite(t, "private.test"), "private.txt"))
	w.User(harness.Generous)
	got := w.OK("chrome_handle_download", args{})
	check.Equal(t, "file", string(check.Must(os.ReadFile(got.Str("download.filename")))), "content of statement.txt")
	check.Contains(t, w.Asked()[0].Action, got.Str("download.filename"))
	w.Fails("timeout", "chrome_handle_download", args{"timeoutMs": 300}) // the user's own is none of its business

	direct := w.OK("chrome_navigate", args{"url": serve(w.Site, "direct.txt")})
	check.Equal(t, "download", direct.Str("download.filename"), "direct.txt")
	check.Equal(t, "state", w.OK("chrome_handle_download", args{"filenameContains": "direct"}).Str("download.state"),
		"complete")
}

func TestGIF(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	foreign := harness.NewSite(t, "b.test")
	w.Visit(`<body style="background:#00f"><button onclick="document.body.style.background = '#0f0'">Next</button><iframe src="` + harness.ForeignPage(foreign) + `"></iframe>
		<input type="file" onchange="saw(this.files[0].name + ' ' + this.files[0].type)">`)
	w.Fails("not_found", "chrome_gif_recorder", args{"action": "stop"})
	w.OK("chrome_gif_recorder", args{"action": "auto_start", "width": 320, "frameDelayCs": 70, "captureDelayMs": 0})
	w.Click("button")
	check.Equal(t, "frames",
		w.OK("chrome_gif_recorder", args{"action": "capture", "annotation": "Готово"}).Num("frameCount"), 3)
	saved := w.OK("chrome_gif_recorder", args{"action": "stop", "filename": "demo"})
	film := check.Must(gif.DecodeAll(bytes.NewReader(check.Must(os.ReadFile(saved.Str("fullPath"))))))
	check.Equal(t, "size and delays", fmt.Sprint(film.Config.Width, film.Delay), "320 [70 70 70]")
	check.Equal(t, "first blue, then green",
		harness.ColorShare(film.Image[0], 2) > 0.8 && harness.ColorShare(film.Image[1], 1) > 0.8, true)
	check.Equal(t, "red from the foreign frame", harness.ColorShare(film.Image[1], 0), 0)
	w.OK("chrome_gif_recorder", args{"action": "export", "download": false, "selector": "input"})
	w.Site.Sees(t, "recording.gif image/gif")

	w.OK("chrome_gif_recorder", args{"action": "start", "fps": 20, "maxFrames": 3, "durationMs": 60000, "maxColors": 4})
	check.Eventually(t, "it stops by itself", func() bool {
		return w.OK("chrome_gif_recorder", args{"action": "status"}).Get("isRecording") == false
	})
	check.Equal(t, "frames", w.OK("chrome_gif_recorder", args{"action": "export"}).Num("frameCount"), 3)

	// It ends when the tab leaves the site.
	w.OK("chrome_gif_recorder", args{"action": "start", "durationMs": 60000})
	w.Browser.Chrome(t, `chrome.tabs.update(%.0f, { url: %q })`, saved.Num("tabId"), foreign.Origin+"/"+harness.Marker)
	check.Eventually(t, "it stops", func() bool {
		return w.OK("chrome_gif_recorder", args{"action": "status"}).Get("isRecording") == false
	})
	for _, frame := range check.Must(gif.DecodeAll(bytes.NewReader(check.Must(os.ReadFile(w.OK("chrome_gif_recorder",
		args{"action": "stop"}).Str("fullPath")))))).Image {
		check.Equal(t, "red from the other site", harness.ColorShare(frame, 0), 0)
	}
	check.Equal(t, "frames after clear", w.OK("chrome_gif_recorder", args{"action": "clear"}).Num("frameCount"), 0)
}
