package ui

import (
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestChoosingTheAssistantsModel(t *testing.T) {
	u := start(t, "Settings", newHome(t, nil), 0)
	u.click("Choose a model…", "Save")
	u.await("http or https address")
	fields := uitest.All[*widgets.Entry](u.top())
	for i, text := range []string{"models.example", "small", "sk-marker"} {
		test.Type(fields[i], text)
	}
	if !fields[2].Password {
		t.Error("the key is shown")
	}
	u.click("Save")
	u.await("small at https://models.example/v1")
	if got := u.app.Settings().AssistantModel; !got.HasKey {
		t.Errorf("the model is %+v", got)
	}
	u.click("Remove", "Remove the model")
	u.await("None. The assistant takes")
	if got := u.app.Settings().AssistantModel; got != (store.AssistantModel{}) {
		t.Errorf("the model is %+v", got)
	}
}

func TestFetchingTheAssistantsParts(t *testing.T) {
	u := start(t, "Settings", newHome(t, nil), 0)
	u.await("Needs no server and no key")
	u.openMirrorForm(runtimesMirror)
	test.Type(uitest.All[*widgets.Entry](u.top())[0], `"`+t.TempDir()+`"`)
	u.click("Save")
	u.await(t.Name())
	u.click("Download (19 MB)")
	u.await("has no pyodide.mjs")
	u.click("Use a file…", "Use this model")
	u.await("Name a file.")
}
