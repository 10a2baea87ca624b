package parts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

const (
	// maxModelSize is the largest file that wllama loads.
	maxModelSize = 1<<31 - 1
	// ggufMark is how a GGUF file begins.
	ggufMark = "GGUF"

	manifestFile     = "model.json"
	modelSuffix      = ".gguf"
	unfinishedSuffix = ".part"
)

// hubName matches OWNER/REPOSITORY/FILE.gguf, in which the file may lie in a folder.
var hubName = regexp.MustCompile(`^([\w-][\w.-]*/[\w.-]+)/([\w./-]+\.gguf)$`)

var errModelTooLarge = errors.New("a model may have 2 GiB at most, which is all that a browser can load; choose a smaller one")

// DefaultModel is Qwen3 1.7B with 4-bit weights. It knows our four languages, and has the Apache licence.
// The mirror of Hugging Face may be empty.
func DefaultModel(mirror string) download.File {
	return pin(download.HubAddress(mirror, "ggml-org/Qwen3-1.7B-GGUF", "main", "Qwen3-1.7B-Q4_K_M.gguf"),
		1282439264, "d2387ca2dbfee2ffabce7120d3770dadca0b293052bc2f0e138fdc940d9bc7b5")
}

// A Model describes the installed chat model. Its file is named after its checksum.
type Model struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Model returns the installed model. It is zero if there is none.
func (s Store) Model() (model Model) {
	data, _ := os.ReadFile(s.path(manifestFile))
	if json.Unmarshal(data, &model) != nil {
		return Model{}
	}
	return model
}

// ModelPath returns where the installed model's file is.
func (s Store) ModelPath() string { return s.path(s.Model().SHA256 + modelSuffix) }

// CheckModel reads the whole of the installed model, and says if it is damaged.
func (s Store) CheckModel() error {
	if _, sum, _ := download.Checksum(s.ModelPath(), io.Discard); sum != s.Model().SHA256 {
		return errors.New(`the chat model is damaged; fetch it again in Settings or with "tabwarden model pull chat"`)
	}
	return nil
}

// PullModel installs a chat model and its runtime. The model before stays until the new one is whole.
// The source is the path of a GGUF file, OWNER/REPOSITORY/FILE.gguf on Hugging Face, or empty for [DefaultModel].
func (s Store) PullModel(ctx context.Context, source string, progress func(done, total int64)) error {
	if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
		return s.install(ctx, info.Size(), progress, func(func(int64)) (Model, string, error) { return s.copyModel(source) })
	}
	file, err := s.hubFile(ctx, source)
	if err != nil {
		return err
	}
	return s.install(ctx, file.Size, progress, func(progress func(int64)) (Model, string, error) {
		model := Model{Name: modelName(file.Address), Size: file.Size, SHA256: file.SHA256}
		if s.Model().SHA256 == file.SHA256 && s.CheckModel() == nil {
			return model, s.ModelPath(), nil
		}
		unfinished := s.path(file.SHA256 + unfinishedSuffix)
		return model, unfinished, file.Fetch(ctx, unfinished, progress)
	})
}

func (s Store) hubFile(ctx context.Context, source string) (download.File, error) {
	if source == "" {
		return DefaultModel(s.HubMirror()), nil
	}
	match := hubName.FindStringSubmatch(source)
	if match == nil {
		return download.File{}, fmt.Errorf("%q is neither a file here nor OWNER/REPOSITORY/FILE.gguf on Hugging Face", source)
	}
	return download.DescribeHubFile(ctx, download.HubAddress(s.HubMirror(), match[1], "main", match[2]))
}

func modelName(file string) string { return strings.TrimSuffix(path.Base(file), modelSuffix) }

// install fetches the runtime, has obtain put a model's file in the store, and makes that the installed one.
func (s Store) install(
	ctx context.Context, size int64, progress func(done, total int64),
	obtain func(progress func(done int64)) (model Model, file string, err error),
) error {
	if size > maxModelSize {
		return errModelTooLarge
	}
	runtimeSize := ChatRuntime().Size()
	report := func(done int64) { progress(done, runtimeSize+size) }
	return s.locked(func() error {
		if err := s.pullRuntime(ctx, ChatRuntime(), report); err != nil {
			return err
		}
		model, file, err := obtain(func(done int64) { report(runtimeSize + done) })
		if err != nil {
			return err
		}
		if !isGGUF(file) {
			return errors.Join(fmt.Errorf("%s is not a model in the GGUF format", model.Name), os.Remove(file))
		}
		if err := os.Rename(file, s.path(model.SHA256+modelSuffix)); err != nil {
			return err
		}
		manifest, err := json.Marshal(model)
		if err := cmp.Or(err, os.WriteFile(s.path(manifestFile), manifest, 0o600)); err != nil {
			return err
		}
		return s.removeOtherModels()
	})
}

func (s Store) copyModel(source string) (model Model, file string, err error) {
	to, err := os.Create(s.path("copy" + unfinishedSuffix))
	if err != nil {
		return Model{}, "", err
	}
	size, sum, err := download.Checksum(source, to)
	return Model{Name: modelName(filepath.Base(source)), Size: size, SHA256: sum}, to.Name(), errors.Join(err, to.Close())
}

func isGGUF(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(ggufMark))))
	return string(start) == ggufMark
}

// RemoveModel deletes the chat model, and any unfinished download.
func (s Store) RemoveModel() error {
	return s.locked(func() error {
		return errors.Join(os.RemoveAll(s.path(manifestFile)), s.removeOtherModels())
	})
}

func (s Store) removeOtherModels() error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		file := s.path(entry.Name())
		suffix := filepath.Ext(file)
		if file != s.ModelPath() && (suffix == modelSuffix || suffix == unfinishedSuffix) {
			err = errors.Join(err, os.Remove(file))
		}
	}
	return err
}
