package ui

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestBothModelsComeFromTheMirrorInSettings(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/environment")
	u := start(t, "Settings", newHome(t, nil), 0)
	u.await(server.URL + "/environment")
	u.click("Set an address…")
	u.fill("mirror.test")
	u.click("Save")
	u.await("is not the address of a mirror")
	u.fill(server.URL + "/chosen/")
	u.click("Save")
	u.await(server.URL + "/chosen")

	u.click("Turn on", "Download the model for English (91 MB)")
	u.await("404 Not Found for /chosen/sentence-transformers/")
	u.click("Use a file…")
	u.fill("makers/small/small.gguf")
	u.click("Use this model")
	u.await("404 Not Found for /chosen/makers/small/")

	u.click("Set an address…")
	u.fill("")
	u.click("Save")
	u.await(server.URL + "/environment")
}
