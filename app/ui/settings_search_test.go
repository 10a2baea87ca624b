package ui

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestTheSearchModelInSettings(t *testing.T) {
	refuse := make(chan struct{})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-refuse:
			http.Error(w, "later", http.StatusServiceUnavailable)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL)
	dir := newHome(t, nil)
	installed := filepath.Join(dir.Model(), "current")
	must(t, os.MkdirAll(installed, 0o700))
	must(t, os.WriteFile(filepath.Join(installed, "manifest.json"), []byte(`{"name":"old model","files":[{"name":"gone","size":5000000}]}`), 0o600))

	u := start(t, "Settings", dir, 0)
	u.await("On, with old model (5 MB)")
	u.await("model is damaged")
	u.click("Turn off", "Delete the model", "Turn on", "Download the model for English (91 MB)")
	u.await("Downloading the model")
	if _, err := os.Stat(installed); err == nil {
		t.Error("the model was not deleted")
	}
	u.click("Cancel")
	u.await("by keywords only")
	close(refuse)
	u.click("Turn on", "Download the model for 50 languages (484 MB)")
	u.await("503")
	u.click("Turn on", "Use a folder…")
	u.fill(t.TempDir())
	u.click("Use this folder")
	u.await("no config.json")
}
