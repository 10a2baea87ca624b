package model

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
	"path/filepath"
	"time"
)

// stallLimit is how long a download may bring nothing before it counts as cut.
const stallLimit = time.Minute

// Progress is told how many bytes of how many have arrived.
type Progress func(done, total int64)

// Pull downloads a model and puts it in place of the present one, which stays until the new one is known to work.
// What an earlier call had fetched is not fetched again.
func (m *Model) Pull(ctx context.Context, s Source, progress Progress) error {
	if m.has(s) {
		return nil
	}
	return m.install(ctx, s.Name, "download-"+filepath.Base(s.Name), func(dir string) ([]File, error) {
		var before int64
		for _, f := range s.Files {
			path := filepath.Join(dir, f.Name)
			if err := download(ctx, s.address(f), path, f.Size, func(done int64) { progress(before+done, s.Size()) }); err != nil {
				return nil, err
			}
			if f.check(dir) != nil {
				return nil, errors.Join(fmt.Errorf("%s arrived with the wrong checksum, and was thrown away; try again", f.Name), os.Remove(path))
			}
			before += f.Size
		}
		return s.Files, nil
	})
}

// download appends to the file at path until it has the size.
func download(ctx context.Context, address, path string, size int64, progress func(done int64)) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	have, err := file.Seek(0, io.SeekEnd)
	if err != nil || have >= size {
		progress(min(have, size))
		return err
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(errors.New("nothing came for a minute")) })
	defer stall.Stop()

	response, err := request(watched, address, have)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK { // it starts from the beginning
		if have, err = file.Seek(0, io.SeekStart); err != nil {
			return err
		}
	}
	_, err = io.CopyN(io.MultiWriter(file, counter(func(n int) {
		have += int64(n)
		stall.Reset(stallLimit)
		progress(have)
	})), response.Body, size-have)
	if _, onDisk := errors.AsType[*fs.PathError](err); err == nil || onDisk || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return fmt.Errorf("the download was cut off (%w); try again, and it goes on from where it stopped", err)
}

func request(ctx context.Context, address string, from int64) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if from > 0 {
		r.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	response, err := http.DefaultClient.Do(r)
	if failure, is := errors.AsType[*url.Error](err); is {
		return nil, fmt.Errorf("cannot reach %s (%w); check the network and try again, or give a folder that holds the model", r.URL.Host, failure.Err)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s answered %s for %s; try again later, or give a folder that holds the model", r.URL.Host, response.Status, r.URL.Path)
	}
	return response, nil
}

// A counter is a writer that only tells how much was written.
type counter func(n int)

func (c counter) Write(data []byte) (int, error) {
	c(len(data))
	return len(data), nil
}
