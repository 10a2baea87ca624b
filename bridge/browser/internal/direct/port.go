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

// ErrRefused is returned when the browser is there and will not be debugged, as when its user declines its own prompt.
var ErrRefused = errors.New("the browser refused the connection")

// An Endpoint says where a browser's debugging port is.
type Endpoint struct {
	// Either url is set, or the folder of a profile, in which the browser writes the port that it chose.
	url    *url.URL
	folder string
}

// ParseEndpoint reads a port number, an http or ws address, or the absolute path of a user data folder.
func ParseEndpoint(text string) (Endpoint, error) {
	address := strings.TrimSpace(text)
	if filepath.IsAbs(address) {
		return Endpoint{folder: filepath.Clean(address)}, nil
	} else if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	if u, err := url.Parse(address); err == nil && (u.Scheme == "http" || u.Scheme == "ws") && u.Hostname() != "" && u.User == nil {
		if port, err := strconv.ParseUint(u.Port(), 10, 16); err == nil && port > 0 {
			return Endpoint{url: u}, nil
		}
	}
	return Endpoint{}, fmt.Errorf("%.200q names no debugging port; give an address such as http://127.0.0.1:9222, or the whole path of the browser's user data folder", text)
}

// String names the endpoint for people.
func (e Endpoint) String() string {
	if e.url == nil {
		return e.folder
	}
	return e.url.Host
}

// Dial connects until ctx ends, and returns the host and port that it found.
// It may wait for the browser's user to agree. Folders are the user data folders in which the port may be described.
func (e Endpoint) Dial(ctx context.Context, folders []string) (t *Transport, host string, err error) {
	socket, err := e.socket(ctx, folders)
	if err != nil {
		return nil, "", err
	}
	wire, err := remote.DialContext(ctx, socket.String())
	if err != nil {
		if strings.Contains(err.Error(), strconv.Itoa(http.StatusForbidden)+" ") {
			err = ErrRefused
		}
		return nil, "", err
	}
	t, err = open(ctx, wire)
	return t, socket.Host, err
}

func (e Endpoint) socket(ctx context.Context, folders []string) (*url.URL, error) {
	if e.url == nil {
		return activePort(e.folder)
	} else if e.url.Scheme == "ws" && len(e.url.Path) > 1 {
		return e.url, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+e.url.Host+"/json/version", nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // no proxy, no redirect
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	socket := &url.URL{Scheme: "ws", Host: e.url.Host, Path: "/devtools/browser"}
	// A port that was switched on at chrome://inspect answers nothing but its socket, whose
	// path is in the profile's folder.
	if response.StatusCode == http.StatusNotFound {
		for _, folder := range folders {
			if found, err := activePort(folder); err == nil && found.Port() == e.url.Port() {
				socket.Path = found.Path
			}
		}
		return socket, nil
	}
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	_, id, isBrowser := strings.Cut(version.WebSocketDebuggerURL, socket.Path)
	if !isBrowser {
		return nil, errors.New("what answers there is not a browser's debugging port")
	}
	socket.Path += id
	return socket, nil
}

func activePort(folder string) (*url.URL, error) {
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
