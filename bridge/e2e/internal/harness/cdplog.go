//go:build unix

package harness

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/extension"
)

// A cdpLog is the path of a file with one line for each message between the app and a browser.
//
// The product has no hook for this, so each route is tapped from outside: the relay and the clean browser's pipe
// by a filter in a wrapper script, and the debugging port by a proxy. The empty path logs nothing.
type cdpLog string

const (
	toBrowser   = "->"
	fromBrowser = "<-"

	// maxLoggedMessage is where a message is cut, since one picture or script would bury the rest.
	maxLoggedMessage = 2000
	// maxLogSize is the size at which a log starts again, which only a soak test reaches.
	maxLogSize = 64 << 20
)

// newCDPLog returns a new log, or the empty one for a benchmark, whose times a tap would add to.
func newCDPLog(t testing.TB) cdpLog {
	if _, isBenchmark := t.(*testing.B); isBenchmark {
		return ""
	}
	return cdpLog(filepath.Join(TempDir("cdp"), "log"))
}

// keepOnFailure empties the log, and copies it into .build/cdp-logs at the end of the test if that has failed.
func (l cdpLog) keepOnFailure(t testing.TB) {
	if l == "" {
		return
	}
	check.NoError(t, os.WriteFile(string(l), nil, 0o600))
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		if path, err := l.save(t.Name()); err != nil {
			t.Logf("cannot keep the CDP log: %v", err)
		} else if path != "" {
			t.Logf("CDP log: %s", path)
		}
	})
}

// save copies the log to a new file that is named after a test. It returns "" if nothing was logged.
func (l cdpLog) save(testName string) (path string, err error) {
	lines, err := os.ReadFile(string(l))
	if err != nil || len(lines) == 0 {
		return "", err
	}
	dir := InCheckout(".build/cdp-logs")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(dir, strings.ReplaceAll(testName, "/", "-")+"-*.log")
	if err != nil {
		return "", err
	}
	_, err = file.Write(lines)
	return file.Name(), errors.Join(err, file.Close())
}

// A framing reads the next message of a stream.
type framing func(*bufio.Reader) ([]byte, error)

// record logs the messages of a stream until it ends. It always reads to the end, so that a fault in logging
// cannot stall the traffic.
func (l cdpLog) record(stream io.Reader, next framing, direction string) {
	reader := bufio.NewReaderSize(stream, 64<<10)
	defer io.Copy(io.Discard, reader) //nolint:errcheck // the stream's own reader sees the same error
	file, err := os.OpenFile(string(l), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	for {
		message, err := next(reader)
		if err != nil {
			return
		}
		if len(message) > maxLoggedMessage {
			message = fmt.Appendf(nil, "%s... (%d bytes)", message[:maxLoggedMessage], len(message))
		}
		// One write for each line keeps the two directions from mixing.
		fmt.Fprintf(file, "%s %s %s\n", time.Now().Format("15:04:05.000"), direction, bytes.TrimSpace(message))
		if size, _ := file.Seek(0, io.SeekCurrent); size > maxLogSize {
			_ = file.Truncate(0)
		}
	}
}

// nextNativeMessage reads a frame of Chrome's native messaging: a 32-bit length, then that much JSON.
func nextNativeMessage(r *bufio.Reader) ([]byte, error) {
	var length uint32
	if err := binary.Read(r, binary.NativeEndian, &length); err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(length)))
}

// nextPipeMessage reads a message of --remote-debugging-pipe, which ends with a zero byte.
func nextPipeMessage(r *bufio.Reader) ([]byte, error) {
	message, err := r.ReadBytes(0)
	return bytes.TrimSuffix(message, []byte{0}), err
}

// nextWebSocketFrame reads the payload of a frame, as section 5.2 of RFC 6455 lays it out.
func nextWebSocketFrame(r *bufio.Reader) ([]byte, error) {
	var head [2]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	length := uint64(head[1] & 0x7f)
	// The lengths 126 and 127 mean that the real one follows, in 2 or 8 bytes.
	if size := map[uint64]int{126: 2, 127: 8}[length]; size > 0 {
		var extended [8]byte
		if _, err := io.ReadFull(r, extended[8-size:]); err != nil {
			return nil, err
		}
		length = binary.BigEndian.Uint64(extended[:])
	}
	var mask [4]byte
	if isMasked := head[1]&0x80 != 0; isMasked {
		if _, err := io.ReadFull(r, mask[:]); err != nil {
			return nil, err
		}
	}
	payload, err := io.ReadAll(io.LimitReader(r, int64(length)))
	for i := range payload {
		payload[i] ^= mask[i%4]
	}
	return payload, err
}

// tapCommand, as its first argument, makes a suite's own binary a filter that logs what passes through it.
const tapCommand = "tap-cdp"

// filter returns the shell command of such a filter, for a stream of the kind "native" or "pipe".
func (l cdpLog) filter(kind, direction string) string {
	program := shellQuote(check.Must(os.Executable()))
	return strings.Join([]string{"exec", program, tapCommand, shellQuote(string(l)), kind, shellQuote(direction)}, " ")
}

// runTap is the filter. It takes the arguments that filter wrote.
func runTap(args []string) (exitCode int) {
	log := cdpLog(args[0])
	kind := args[1]
	direction := args[2]
	next := nextNativeMessage
	if kind == "pipe" {
		next = nextPipeMessage
	}
	log.record(io.TeeReader(os.Stdin, os.Stdout), next, direction)
	return 0
}

// registerRelay makes the browser of a profile start the relay of a home, with a filter on each side of it.
func (l cdpLog) registerRelay(t testing.TB, h Home, profile string) {
	t.Helper()
	if l == "" {
		h.Run(t, "install", "--user-data-dir", profile)
		return
	}
	// The app checks the manifests that it wrote. So it writes this one elsewhere, and the browser gets a changed copy.
	registered := TempDir("registered")
	h.Run(t, "install", "--user-data-dir", registered)
	name := filepath.Join("NativeMessagingHosts", extension.Host+".json")
	var manifest map[string]any
	check.NoError(t, json.Unmarshal(check.Must(os.ReadFile(filepath.Join(registered, name))), &manifest))

	// With exec the relay stays the browser's own child, and the filters end when it does.
	script := fmt.Sprintf("#!/usr/bin/env bash\nexec %s \"$@\" < <(%s) > >(%s)\n",
		shellQuote(manifest["path"].(string)), l.filter("native", fromBrowser), l.filter("native", toBrowser))
	wrapper := filepath.Join(registered, "tapped-relay")
	writeFile(t, wrapper, []byte(script), 0o700)
	manifest["path"] = wrapper
	writeFile(t, filepath.Join(profile, name), check.Must(json.Marshal(manifest)), 0o600)
}

// pipeRedirections returns the end of a bash command that starts Chromium, which reads CDP from descriptor 3 and
// writes it to 4. Each filter closes both, or the app would not see the browser hang up.
func (l cdpLog) pipeRedirections() string {
	if l == "" {
		return ""
	}
	return fmt.Sprintf("3< <(%s <&3 3<&- 4>&- 2>&-) 4> >(%s >&4 3<&- 4>&- 2>&-)",
		l.filter("pipe", toBrowser), l.filter("pipe", fromBrowser))
}

// proxyPort serves a browser's debugging port on another port. Chromium builds its WebSocket addresses from the
// Host header, so they lead through the proxy too. The caller closes it.
func (l cdpLog) proxyPort(port string) *httptest.Server {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port})
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {
		panic(http.ErrAbortHandler) // hangs up, as the port of a browser that has quit does
	}
	proxy.ModifyResponse = func(response *http.Response) error {
		if socket, ok := response.Body.(io.ReadWriteCloser); ok && response.StatusCode == http.StatusSwitchingProtocols {
			response.Body = l.tapWebSocket(socket)
		}
		return nil
	}
	return httptest.NewServer(proxy)
}

// A tappedSocket is a connection to a browser that copies what passes into two pipes.
type tappedSocket struct {
	socket         io.ReadWriteCloser
	sent, received *io.PipeWriter
}

func (l cdpLog) tapWebSocket(socket io.ReadWriteCloser) *tappedSocket {
	tap := func(direction string) *io.PipeWriter {
		reader, writer := io.Pipe()
		go l.record(reader, nextWebSocketFrame, direction)
		return writer
	}
	return &tappedSocket{socket: socket, sent: tap(toBrowser), received: tap(fromBrowser)}
}

func (s *tappedSocket) Read(p []byte) (int, error) { return io.TeeReader(s.socket, s.received).Read(p) }

func (s *tappedSocket) Write(p []byte) (int, error) { return io.MultiWriter(s.sent, s.socket).Write(p) }

func (s *tappedSocket) Close() error {
	return errors.Join(s.socket.Close(), s.sent.Close(), s.received.Close())
}

// writeFile writes a file and the folders above it.
func writeFile(t testing.TB, path string, content []byte, mode fs.FileMode) {
	t.Helper()
	check.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check.NoError(t, os.WriteFile(path, content, mode))
}
