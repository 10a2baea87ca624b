package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/extension"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func packed() fs.FS {
	archive := must(pack())
	return must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
}

func decode[T any](files fs.FS, name string) (value T) {
	err := json.Unmarshal(must(fs.ReadFile(files, name)), &value)
	return must(value, err)
}

func TestTheZipIsTheExtensionWithoutItsUnpackedID(t *testing.T) {
	files := packed()
	for _, pattern := range []string{"*.js", "*.html", "*.css", "icons/*", "_locales/*/*"} {
		for _, name := range must(fs.Glob(os.DirFS("../../extension"), pattern)) {
			if got, _ := fs.ReadFile(files, name); !bytes.Equal(got, must(os.ReadFile("../../extension/"+name))) {
				t.Errorf("%s is missing or differs", name)
			}
		}
	}
	manifest := string(must(fs.ReadFile(files, "manifest.json")))
	if strings.Contains(manifest, `"key"`) || strings.Contains(manifest, extension.ID) || !strings.Contains(manifest, `"ids": []`) {
		t.Errorf("the manifest is %s", manifest)
	}
}

func TestEveryPermissionHasAReasonAndEveryReasonAPermission(t *testing.T) {
	type manifest struct {
		Permissions   []string `json:"permissions"`
		Optional      []string `json:"optional_permissions"`
		Hosts         []string `json:"host_permissions"`
		OptionalHosts []string `json:"optional_host_permissions"`
	}
	m := decode[manifest](packed(), "manifest.json")
	asked := slices.Concat(m.Permissions, m.Optional, m.Hosts, m.OptionalHosts)

	_, section, _ := strings.Cut(string(must(os.ReadFile("../../docs/contributing/store.md"))), "\n## Permissions\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var explained []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| \\w.+\\. \\|$").FindAllStringSubmatch(section, -1) {
		explained = append(explained, strings.Split(row[1], "`, `")...)
	}
	slices.Sort(asked)
	slices.Sort(explained)
	if len(asked) == 0 || !slices.Equal(asked, explained) {
		t.Errorf("the manifest asks for\n%v, and store.md explains\n%v", asked, explained)
	}
}

func TestEveryPermissionIsUsed(t *testing.T) {
	var source strings.Builder
	for _, name := range must(fs.Glob(extension.Files, "*.js")) {
		source.Write(must(extension.Files.ReadFile(name)))
	}
	otherNames := map[string]string{
		"nativeMessaging":                     "runtime.connectNative",
		"declarativeNetRequestWithHostAccess": "declarativeNetRequest",
	}
	for _, permission := range extension.Permissions() {
		api := permission
		if other, has := otherNames[permission]; has {
			api = other
		}
		isRelayed := strings.Contains(source.String(), "\n  "+api+": [") // in the list of calls.js
		if !isRelayed && !strings.Contains(source.String(), "chrome."+api) {
			t.Errorf("nothing uses %s, and a store rejects a permission that is not needed", permission)
		}
	}
}

func TestTheSummaryFitsInEveryLanguage(t *testing.T) {
	const longest = 132
	for _, name := range must(fs.Glob(extension.Files, "_locales/*/messages.json")) {
		summary := decode[map[string]struct{ Message string }](extension.Files, name)["description"].Message
		if length := utf8.RuneCountInString(summary); length == 0 || length > longest {
			t.Errorf("%s: the description has %d characters", name, length)
		}
	}
}

func TestEveryIDHasTheFormOfOne(t *testing.T) {
	for _, id := range extension.IDs() {
		if !regexp.MustCompile(`^[a-p]{32}$`).MatchString(id) {
			t.Errorf("%q is no extension's id", id)
		}
	}
}
