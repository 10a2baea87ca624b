// These tests hold what each release promised: its exported Go names, and the homes that it wrote.
// Each folder of testdata describes one release. docs/contributing/testing.md says how to add the next.
package released_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// releases returns the folder of each release.
func releases(t *testing.T) []string {
	t.Helper()
	folders, err := filepath.Glob("testdata/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("testdata holds no release (%v)", err)
	}
	return folders
}

func TestReleasedGoNamesStillCompile(t *testing.T) {
	dependOnAllSources(t)
	for _, folder := range releases(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			// The flag -e lists every error, where the compiler would stop at ten.
			build := goCommand(".", "build", "-gcflags=-e", "./"+filepath.ToSlash(folder))
			if out, err := build.CombinedOutput(); err != nil {
				t.Errorf("a released name is gone or has another type. Keep it as an alias or a forwarder.\n%v\n%s", err, out)
			}
		})
	}
}

// dependOnAllSources lists the source folders, so that "go test" does not reuse a result from before they changed.
// It cannot see what the compiler reads on this test's behalf.
func dependOnAllSources(t *testing.T) {
	t.Helper()
	for _, top := range []string{"app", "assets", "bridge", "consent", "extension"} {
		err := filepath.WalkDir(filepath.Join("../..", top), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			t.Fatal(err)
		}
	}
}

func goCommand(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1") // the packages of app need it
	return cmd
}
