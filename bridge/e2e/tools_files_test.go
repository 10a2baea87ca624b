package e2e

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
)

// uploads serves /upload, and returns what has come in: "field name type sha256" for a file, "field value" for the rest.
func uploads(s *site) func() []string {
	s.at("/upload", "Uploaded")
	return func() (parts []string) {
		for _, seen := range s.seen("/upload") {
			reader := must((&http.Request{Header: seen.Header, Body: io.NopCloser(strings.NewReader(seen.Body))}).MultipartReader())
			for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
				if data := must(io.ReadAll(part)); part.FileName() != "" {
					parts = append(parts, fmt.Sprint(part.FormName(), " ", part.FileName(), " ", part.Header.Get("Content-Type"), " ", digestOf(data)))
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
	w := newWorld(t)
	equal(t, "file access", w.browser.chrome(t, `chrome.extension.isAllowedFileSchemeAccess()`), "false")
	received := uploads(w.site)
	big := make([]byte, 60<<20)
	rand.Read(big)
	folder := tempDir("files")
	check(t, os.WriteFile(filepath.Join(folder, "отчёт.pdf"), big, 0o600))
	check(t, os.Symlink(filepath.Join(folder, "отчёт.pdf"), filepath.Join(folder, "innocent.pdf")))
	drive := newSite(t, "drive.test")
	w.browser.openTab(t, drive.origin+"/login")
	private := drive.handle("/photo.png", func(out http.ResponseWriter, r *http.Request) { fmt.Fprint(out, "signed in: ", signedIn(r)) })
	w.visit(`<form method="post" enctype="multipart/form-data" action="/upload"><label id="l">Attach<input name="f" type="file" multiple hidden></label><button>Go</button></form>
		<div id="zone" ondrop="event.preventDefault(); saw(event.dataTransfer.files[0].name)">Drop here</div><p>Words</p>`)

	w.user(only(w.site.origin))
	w.fails("denied", "chrome_upload_file", args{"selector": "input", "fileUrl": private})
	equal(t, "fetches before consent", len(drive.seen("/photo.png")), 0)
	w.user(generous)
	w.ok("chrome_upload_file", args{"selector": "input", "filePath": filepath.Join(folder, "innocent.pdf")})
	contains(t, w.asked()[0].Action, filepath.Join(folder, "отчёт.pdf"))
	lacks(t, fmt.Sprint(w.asked()[0].Choices), "task")
	w.ok("chrome_upload_file", args{"selector": "#l", "fileUrl": private, "multiple": true})
	last := w.ok("chrome_upload_file", args{"selector": "input", "base64Data": "aGk=", "fileName": "n.html", "multiple": true})
	equal(t, "fileCount", last.num("fileCount"), 3)
	w.ok("chrome_upload_file", args{"selector": "#zone", "base64Data": "", "fileName": "dropped.txt"})
	w.site.sees(t, "dropped.txt")

	huge := must(os.Create(filepath.Join(folder, "huge")))
	check(t, errors.Join(huge.Truncate(1<<30+1), huge.Close()))
	w.fails("too_large", "chrome_upload_file", args{"selector": "input", "filePath": huge.Name()})
	w.fails("not_found", "chrome_upload_file", args{"selector": "input", "filePath": filepath.Join(folder, "none")})
	w.fails("not_found", "chrome_upload_file", args{"selector": "input", "fileUrl": drive.origin + "/none"})
	w.fails("bad_argument", "chrome_upload_file", args{"selector": "input", "filePath": folder})
	w.fails("bad_argument", "chrome_upload_file", args{"selector": "input", "base64Data": "!!"})
	w.fails("bad_argument", "chrome_upload_file", args{"selector": "p", "base64Data": "aGk="})
	w.fails("blocked_url", "chrome_upload_file", args{"selector": "input", "fileUrl": "file:///etc/passwd"})
	w.click("button")
	w.site.receives(t, "/upload")
	equal(t, "received", strings.Join(received(), "; "), "f innocent.pdf application/pdf "+digestOf(big)+
		"; f photo.png image/png "+digestOf([]byte("signed in: true"))+"; f n.html text/html "+digestOf([]byte("hi")))
	equal(t, "what the other site saw of the stand-in", drive.seen("/")[0].Method, http.MethodHead)
	equal(t, "tabs", len(w.browser.tabs(t)), 3)
}

func TestRequestsWithThePagesCookies(t *testing.T) {
	w := newWorld(t)
	api, elsewhere := newSite(t, "api.test"), newSite(t, "elsewhere.test")
	w.browser.openTab(t, api.origin+"/login")
	echo := api.handle("/echo", func(out http.ResponseWriter, r *http.Request) {
		out.WriteHeader(http.StatusCreated)
		fmt.Fprint(out, r.Method, " ", signedIn(r), " ", r.Header.Get("X-Count"), " ", string(must(io.ReadAll(r.Body))))
	})
	sent := w.ok("chrome_network_request", args{"url": echo, "method": "put", "headers": args{"X-Count": 3}, "body": `{"a":"é"}`})
	equal(t, "response", fmt.Sprint(sent.num("response.status"), " ", sent.str("response.body")), `201 PUT true 3 {"a":"é"}`)
	contains(t, w.asked()[0].Detail, "PUT "+echo, "X-Count: 3", `{"a":"é"}`)

	received := uploads(api)
	path := filepath.Join(tempDir("files"), "a.bin")
	check(t, os.WriteFile(path, []byte("disk"), 0o600))
	w.ok("chrome_network_request", args{"url": api.origin + "/upload", "method": "POST", "formData": args{
		"fields": args{"n": 1}, "files": []args{{"name": "f", "filePath": path, "filename": "b.csv", "contentType": "text/csv"}},
	}})
	w.ok("chrome_network_request", args{"url": api.origin + "/upload", "method": "POST", "formData": [][]string{{"t", "a:b"}, {"g", "base64:aGk=", "c.png"}}})
	equal(t, "multipart", strings.Join(received(), "; "), "n 1; f b.csv text/csv "+digestOf([]byte("disk"))+"; t a:b; g c.png image/png "+digestOf([]byte("hi")))

	local := newSite(t, "localhost")
	w.ok("chrome_network_request", args{"url": local.origin + "/done"})
	equal(t, "requests that a secure site sees", len(local.seen("")), 1)

	binary := w.ok("chrome_network_request", args{"url": api.handle("/bytes", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "\xff\x00") })})
	equal(t, "binary", binary.str("response.encoding")+" "+binary.str("response.body"), "base64 "+base64.StdEncoding.EncodeToString([]byte{0xff, 0}))
	w.fails("request_failed", "chrome_network_request", args{"url": api.redirect(elsewhere.origin + "/done")})
	equal(t, "requests that the other site saw", len(elsewhere.seen("")), 0)
	w.fails("timeout", "chrome_network_request", args{"url": api.handle("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), "timeout": 200})
	w.fails("bad_argument", "chrome_network_request", args{"url": echo, "headers": args{"X": "a\r\nY: b"}})
	w.fails("bad_argument", "chrome_network_request", args{"url": echo, "body": "with GET"})
}

func TestDownload(t *testing.T) {
	w := newWorld(t)
	serve := func(s *site, name string) string {
		return s.handle("/"+name, func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Disposition", "attachment; filename="+name)
			fmt.Fprint(out, "content of ", name)
		})
	}
	w.visit(`<a href="` + serve(w.site, "statement.txt") + `">Get</a>`)
	w.click("a")
	w.browser.chrome(t, `chrome.downloads.download({ url: %q })`, serve(newSite(t, "private.test"), "private.txt"))
	w.user(generous)
	got := w.ok("chrome_handle_download", args{})
	equal(t, "file", string(must(os.ReadFile(got.str("download.filename")))), "content of statement.txt")
	contains(t, w.asked()[0].Action, got.str("download.filename"))
	w.fails("timeout", "chrome_handle_download", args{"timeoutMs": 300}) // the user's own is none of its business

	direct := w.ok("chrome_navigate", args{"url": serve(w.site, "direct.txt")})
	equal(t, "download", direct.str("download.filename"), "direct.txt")
	equal(t, "state", w.ok("chrome_handle_download", args{"filenameContains": "direct"}).str("download.state"), "complete")
}

func TestGIF(t *testing.T) {
	w := newWorld(t)
	foreign := newSite(t, "b.test")
	w.visit(`<body style="background:#00f"><button onclick="document.body.style.background = '#0f0'">Next</button><iframe src="` + foreignPage(foreign) + `"></iframe>
		<input type="file" onchange="saw(this.files[0].name + ' ' + this.files[0].type)">`)
	w.fails("not_found", "chrome_gif_recorder", args{"action": "stop"})
	w.ok("chrome_gif_recorder", args{"action": "auto_start", "width": 320, "frameDelayCs": 70, "captureDelayMs": 0})
	w.click("button")
	equal(t, "frames", w.ok("chrome_gif_recorder", args{"action": "capture", "annotation": "Готово"}).num("frameCount"), 3)
	saved := w.ok("chrome_gif_recorder", args{"action": "stop", "filename": "demo"})
	film := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(saved.str("fullPath"))))))
	equal(t, "size and delays", fmt.Sprint(film.Config.Width, film.Delay), "320 [70 70 70]")
	equal(t, "first blue, then green", share(film.Image[0], 2) > 0.8 && share(film.Image[1], 1) > 0.8, true)
	equal(t, "red from the foreign frame", share(film.Image[1], 0), 0)
	w.ok("chrome_gif_recorder", args{"action": "export", "download": false, "selector": "input"})
	w.site.sees(t, "recording.gif image/gif")

	w.ok("chrome_gif_recorder", args{"action": "start", "fps": 20, "maxFrames": 3, "durationMs": 60000, "maxColors": 4})
	eventually(t, "it stops by itself", func() bool { return w.ok("chrome_gif_recorder", args{"action": "status"}).get("isRecording") == false })
	equal(t, "frames", w.ok("chrome_gif_recorder", args{"action": "export"}).num("frameCount"), 3)

	// It ends when the tab leaves the site.
	w.ok("chrome_gif_recorder", args{"action": "start", "durationMs": 60000})
	w.browser.chrome(t, `chrome.tabs.update(%.0f, { url: %q })`, saved.num("tabId"), foreign.origin+"/"+marker)
	eventually(t, "it stops", func() bool { return w.ok("chrome_gif_recorder", args{"action": "status"}).get("isRecording") == false })
	for _, frame := range must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(w.ok("chrome_gif_recorder", args{"action": "stop"}).str("fullPath")))))).Image {
		equal(t, "red from the other site", share(frame, 0), 0)
	}
	equal(t, "frames after clear", w.ok("chrome_gif_recorder", args{"action": "clear"}).num("frameCount"), 0)
}
