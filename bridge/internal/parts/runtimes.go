package parts

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

// Where the runtimes' makers publish them. packaging/runtimes names the same versions.
const (
	wllama  = "https://cdn.jsdelivr.net/npm/@wllama/wllama@3.13.0/esm/"
	pyodide = "https://cdn.jsdelivr.net/npm/pyodide@314.0.8/"
	numpy   = "https://files.pythonhosted.org/packages/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
)

// A Runtime is the files that run something in the browser. Each is known by the last part of its address.
type Runtime []download.File

// ChatRuntime is wllama, which is llama.cpp for the browser.
func ChatRuntime() Runtime {
	return Runtime{
		pin(wllama+"index.js", 275466, "fffd95c16ca191f31f4303664a05189c43d0cb20c52b67276c04e8857b138b64"),
		pin(wllama+"wasm/wllama.wasm", 10244628, "79ac5be917b71d50571a4f584436a9f6baf6b6e57719d094ed8bd950e9a65780"),
	}
}

// Python is Pyodide with NumPy.
func Python() Runtime {
	return Runtime{
		pin(pyodide+"pyodide.mjs", 17758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
		pin(pyodide+"pyodide.asm.mjs", 1250259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"),
		pin(pyodide+"pyodide.asm.wasm", 9597892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"),
		pin(pyodide+"pyodide-lock.json", 119077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"),
		pin(pyodide+"python_stdlib.zip", 2545550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"),
		pin(numpy+"numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
			5494273, "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
	}
}

func pin(address string, size int64, sum string) download.File {
	return download.File{Address: address, Size: size, SHA256: sum}
}

func nameOf(file download.File) string { return path.Base(file.Address) }

// Names lists the runtime's files.
func (r Runtime) Names() (names []string) {
	for _, file := range r {
		names = append(names, nameOf(file))
	}
	return names
}

// Size is that of the download, in bytes.
func (r Runtime) Size() (size int64) {
	for _, file := range r {
		size += file.Size
	}
	return size
}

func (s Store) runtimeFolders() []string { return append([]string{s.dir}, s.packaged...) }

// Has reports whether a runtime's files are there with the right sizes. Their checksums are checked when they are read.
func (s Store) Has(runtime Runtime) bool {
	for _, file := range runtime {
		isIn := func(folder string) bool {
			info, err := os.Stat(filepath.Join(folder, nameOf(file)))
			return err == nil && info.Size() == file.Size
		}
		if !slices.ContainsFunc(s.runtimeFolders(), isIn) {
			return false
		}
	}
	return true
}

// ReadRuntimeFile returns a file of a runtime, if its checksum is right.
// It deletes a damaged one from the home, so that the runtime is offered for download again.
func (s Store) ReadRuntimeFile(name string) ([]byte, error) {
	all := slices.Concat(ChatRuntime(), Python())
	i := slices.Index(all.Names(), name)
	if i < 0 {
		return nil, fmt.Errorf("no runtime has a file named %q", name)
	}
	if data := readIntact(all[i], s.runtimeFolders()...); data != nil {
		return data, nil
	}
	_ = os.Remove(s.path(name))
	return nil, fmt.Errorf("%s is missing or damaged; download it again", name)
}

// readIntact returns the first copy of a file in some folders that has the right checksum, or nil.
func readIntact(file download.File, folders ...string) []byte {
	for _, folder := range folders {
		data, _ := os.ReadFile(filepath.Join(folder, nameOf(file)))
		if fmt.Sprintf("%x", sha256.Sum256(data)) == file.SHA256 {
			return data
		}
	}
	return nil
}

// PullRuntime fetches a runtime, unless it is there. Progress is told how many bytes of how many have arrived.
func (s Store) PullRuntime(ctx context.Context, runtime Runtime, progress func(done, total int64)) error {
	return s.locked(func() error {
		return s.pullRuntime(ctx, runtime, func(done int64) { progress(done, runtime.Size()) })
	})
}

func (s Store) pullRuntime(ctx context.Context, runtime Runtime, progress func(done int64)) error {
	var before int64
	for _, file := range runtime {
		if readIntact(file, s.runtimeFolders()...) == nil {
			if err := s.pullRuntimeFile(ctx, file, func(done int64) { progress(before + done) }); err != nil {
				return err
			}
		}
		before += file.Size
	}
	return nil
}

func (s Store) pullRuntimeFile(ctx context.Context, file download.File, progress func(done int64)) error {
	name := nameOf(file)
	switch mirror := s.Mirror(); {
	case isAddress(mirror):
		file.Address = strings.TrimSuffix(mirror, "/") + "/" + name
	case mirror != "":
		data := readIntact(file, mirror)
		if data == nil {
			return fmt.Errorf("the folder %s has no %s, or one with the wrong checksum", mirror, name)
		}
		return os.WriteFile(s.path(name), data, 0o600)
	}
	unfinished := s.path(file.SHA256 + unfinishedSuffix)
	if err := file.Fetch(ctx, unfinished, progress); err != nil {
		return err
	}
	return os.Rename(unfinished, s.path(name))
}
