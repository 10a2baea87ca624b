package direct

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/chromedp/remote"
)

const (
	// lookupTimeout is how long a debugging port may take to name its WebSocket.
	lookupTimeout = 5 * time.Second
	// browserPath is how the path of a browser's WebSocket begins. An id usually follows.
	browserPath = "/devtools/browser"
)

// ErrRefused means that the browser is running but rejects debugging, as it does when the user declines its prompt.
var ErrRefused = errors.New("the browser refused the connection")

// An Endpoint says where a browser's debugging port is.
type Endpoint struct {
	url    *url.URL // nil if folder is set
	folder string   // a user data folder, in which the browser writes the port that it chose
}

// ParseEndpoint reads a port number, an http or ws address, or the absolute path of a user data folder.
func ParseEndpoint(text string) (Endpoint, error) {
	address := strings.TrimSpace(text)
	if filepath.IsAbs(address) {
		return Endpoint{folder: filepath.Clean(address)}, nil
	}
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || !isPortURL(u) {
		return Endpoint{}, fmt.Errorf("%.200q names no debugging port; give an address such as http://127.0.0.1:9222, "+
			"or the whole path of the browser's user data folder", text)
	}
	return Endpoint{url: u}, nil
}

// isPortURL reports whether an address is http or ws, has a host and a port, and has no credentials.
func isPortURL(u *url.URL) bool {
	if u.Scheme != "http" && u.Scheme != "ws" {
		return false
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	return err == nil && port > 0 && u.Hostname() != "" && u.User == nil
}

// String names the endpoint for people.
func (e Endpoint) String() string {
	if e.url == nil {
		return e.folder
	}
	return e.url.Host
}

// Dial opens a connection that lasts until ctx ends, and returns the host and port that it reached.
// It may wait for the user to answer the browser's prompt.
// Folders are the user data folders to search for the WebSocket's path, if the port does not give it.
func (e Endpoint) Dial(ctx context.Context, folders []string) (t *Transport, host string, err error) {
	socket, err := e.webSocketURL(ctx, folders)
	if err != nil {
		return nil, "", err
	}
	conn, err := remote.DialContext(ctx, socket.String())
	if err != nil {
		if strings.Contains(err.Error(), strconv.Itoa(http.StatusForbidden)+" ") {
			err = ErrRefused
		}
		return nil, "", err
	}
	t, err = newTransport(ctx, conn)
	return t, socket.Host, err
}

func (e Endpoint) webSocketURL(ctx context.Context, folders []string) (*url.URL, error) {
	if e.url == nil {
		return readActivePort(e.folder)
	}
	if e.url.Scheme == "ws" && len(e.url.Path) > 1 {
		return e.url, nil
	}
	path, err := e.lookUpPath(ctx, folders)
	if err != nil {
		return nil, err
	}
	return &url.URL{Scheme: "ws", Host: e.url.Host, Path: path}, nil
}

// lookUpPath asks the port for the path of the browser's WebSocket.
func (e Endpoint) lookUpPath(ctx context.Context, folders []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+e.url.Host+"/json/version", nil)
	if err != nil {
		return "", err
	}
	transport := &http.Transport{DisableKeepAlives: true} // used directly, it takes no proxy and follows no redirect
	response, err := transport.RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		// A port that was switched on at chrome://inspect serves only its WebSocket.
		return pathFromFolders(folders, e.url.Port()), nil
	}
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	_, id, isBrowser := strings.Cut(version.WebSocketDebuggerURL, browserPath)
	if !isBrowser {
		return "", errors.New("what answers there is not a browser's debugging port")
	}
	return browserPath + id, nil
}

// pathFromFolders returns the WebSocket path that a user data folder records for a port, or else the path without an id.
func pathFromFolders(folders []string, port string) string {
	path := browserPath
	for _, folder := range folders {
		found, err := readActivePort(folder)
		if err == nil && found.Port() == port {
			path = found.Path
		}
	}
	return path
}

// readActivePort reads the file in which a browser writes its port and, on a second line, the path of its WebSocket.
func readActivePort(folder string) (*url.URL, error) {
	data, err := os.ReadFile(filepath.Join(folder, "DevToolsActivePort"))
	if err != nil {
		return nil, err
	}
	lines := strings.Fields(string(data))
	if len(lines) != 2 {
		return nil, errors.New("its file DevToolsActivePort names no port")
	}
	return &url.URL{Scheme: "ws", Host: net.JoinHostPort("127.0.0.1", lines[0]), Path: lines[1]}, nil
}
