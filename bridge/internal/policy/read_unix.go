//go:build unix

package policy

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/user"
	"path"
	"runtime"

	"github.com/tailscale/hujson"
	"howett.net/plist"
)

func read(where place) values {
	if runtime.GOOS != "darwin" {
		return readJSON(os.DirFS("/etc"), where)
	}
	var name string
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return readPlists(os.DirFS("/Library/Managed Preferences"), where, name)
}

// readJSON merges the files of a product's folder. As in the browser, the last one to set a policy counts,
// comments and trailing commas are allowed, and a file that does not parse is passed over.
func readJSON(etc fs.FS, where place) values {
	folder := path.Join(where.folder, "policies", "managed")
	files, _ := fs.ReadDir(etc, folder)
	all := values{}
	for _, file := range files {
		data, _ := fs.ReadFile(etc, path.Join(folder, file.Name()))
		data, err := hujson.Standardize(data)
		var one values
		if err == nil && json.Unmarshal(data, &one) == nil {
			maps.Copy(all, one)
		}
	}
	return all
}

// readPlists merges the managed preferences of the Mac with those of one user, which come first.
func readPlists(managed fs.FS, where place, userName string) values {
	all := values{}
	for _, folder := range []string{".", userName} {
		data, _ := fs.ReadFile(managed, path.Join(folder, where.bundle+".plist"))
		var one map[string]any
		if _, err := plist.Unmarshal(data, &one); err == nil {
			maps.Copy(all, one)
		}
	}
	return all
}
