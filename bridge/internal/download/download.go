// Package download fetches large files whose size and checksum are known. A download that was cut goes on later.
package download

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"time"

	"github.com/tabwarden/tabwarden/bridge/internal/sysproxy"
)

// stallLimit is how long a download may bring nothing before it counts as cut.
const stallLimit = time.Minute

// A File is a file on a server, as it must be.
type File struct {
	Address string
	Size    int64
	SHA256  string
}

// Fetch completes the file at a path, and deletes it if its checksum is then wrong.
// Progress is told how many of its bytes are there.
func (f File) Fetch(ctx context.Context, to string, progress func(done int64)) error {
	if err := f.appendRest(ctx, to, progress); err != nil {
		return err
	}
	_, sum, err := Checksum(to, io.Discard)
	if err != nil || sum == f.SHA256 {
		return err
	}
	wrong := fmt.Errorf("%s arrived with the wrong checksum, and was thrown away; try again", path.Base(f.Address))
	return errors.Join(wrong, os.Remove(to))
}

func (f File) appendRest(ctx context.Context, to string, progress func(done int64)) (err error) {
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	have, err := file.Seek(0, io.SeekEnd)
	if err != nil || have >= f.Size {
		progress(min(have, f.Size))
		return err
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(errors.New("nothing came for a minute")) })
	defer stall.Stop()

	response, err := get(watched, f.Address, have)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK { // it starts from the beginning
		have, err = file.Seek(0, io.SeekStart)
		if err != nil {
			return err
		}
	}
	count := counter(func(n int) {
		have += int64(n)
		stall.Reset(stallLimit)
		progress(have)
	})
	_, err = io.CopyN(io.MultiWriter(file, count), response.Body, f.Size-have)
	if _, onDisk := errors.AsType[*fs.PathError](err); err == nil || onDisk || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return fmt.Errorf("the download was cut off (%w); try again, and it goes on from where it stopped", err)
}

func get(ctx context.Context, address string, from int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	return send(request, nil)
}

// send returns a response that is no error, or else an error for the user. With no checkRedirect, it follows redirects.
func send(request *http.Request, checkRedirect func(*http.Request, []*http.Request) error) (*http.Response, error) {
	const otherWay = "or use a mirror or a copy on this machine"
	client := http.Client{Transport: sysproxy.Transport{}, CheckRedirect: checkRedirect}
	host := request.URL.Host
	response, err := client.Do(request)
	if failure, is := errors.AsType[*url.Error](err); is {
		return nil, fmt.Errorf("cannot reach %s (%w); check the network and try again, %s", host, failure.Err, otherWay)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s answered %s for %s; try again later, %s", host, response.Status, request.URL.Path, otherWay)
	}
	return response, nil
}

// A counter is a writer that only tells how much was written.
type counter func(n int)

func (c counter) Write(data []byte) (int, error) {
	c(len(data))
	return len(data), nil
}
