package model

import (
	"context"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

// Progress is told how many bytes of how many have arrived.
type Progress func(done, total int64)

// Pull downloads a model and puts it in place of the present one, which stays until the new one is known to work.
// What an earlier call had fetched is not fetched again.
func (m *Model) Pull(ctx context.Context, s Source, progress Progress) error {
	return m.PullFrom(ctx, "", s, progress)
}

// PullFrom is [Model.Pull] from a mirror of Hugging Face, if that is not empty.
func (m *Model) PullFrom(ctx context.Context, mirror string, s Source, progress Progress) error {
	if m.has(s) {
		return nil
	}
	return m.install(ctx, s.Name, "download-"+filepath.Base(s.Name), func(dir string) ([]File, error) {
		var before int64
		for _, f := range s.Files {
			file := download.File{Address: s.address(mirror, f), Size: f.Size, SHA256: f.SHA256}
			err := file.Fetch(ctx, filepath.Join(dir, f.Name), func(done int64) { progress(before+done, s.Size()) })
			if err != nil {
				return nil, err
			}
			before += f.Size
		}
		return s.Files, nil
	})
}
