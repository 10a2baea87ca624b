package ui

import (
	"testing"
	"time"

	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func TestActivityIsTranslatedWhereItHasMessages(t *testing.T) {
	uitest.Speak(t, "ru_RU")
	dir := newHome(t, func(db *store.Store) {
		_, err := db.AddEntry(consent.Entry{Time: time.Now(), Client: "Editor", Action: "Click button “Send”", Outcome: "stale_ref"})
		must(t, err)
	})
	u := start(t, "Журнал", dir, 0)
	u.await("Click button “Send”")
	u.await("Элемент устарел")

	go func() { _, _ = bridge.Send(dir, bridge.Command{Do: bridge.CommandAddClient, Name: "Zed"}) }()
	u.screen.Until("the prompt", func() bool { return u.app.Status().Waiting == 1 })
	u.app.Stop()
	u.await("Подключить новый клиент с именем “Zed”")
	uitest.All[*widget.List](u.top())[0].Select(0)
	u.await("вы нажали «Остановить»")
	u.click("Закрыть", "Все клиенты", "Командная строка")
	u.screen.Until("the filter", func() bool { return u.sees("Zed") && !u.sees("Send") })
}

func TestTheLanguageChangesAtOnceAndTheLogIsSearchedInIt(t *testing.T) {
	uitest.Speak(t, "de_DE")
	u := start(t, "Settings", newHome(t, func(db *store.Store) {
		for _, action := range []consent.Message{consent.Say("command.assistantLink", "Give out a link"), consent.Verbatim("Other")} {
			_, err := db.AddEntry(consent.Entry{Time: time.Now(), Action: action.String(), Wording: consent.EntryWording{Action: action}})
			must(t, err)
		}
	}), 0)
	u.click("The system’s language", "Русский", "Журнал")
	u.await("Other")
	u.fill("ССЫЛКУ")
	u.screen.Until("the search", func() bool { return u.sees("Выдать ссылку") && !u.sees("Other") })
	if got := u.app.Settings().Language; got != "ru" {
		t.Errorf("the setting is %q", got)
	}
	u.click("Настройки", "Русский", "Язык системы")
	u.await("Changes take effect at once.")
}

func TestARunWithoutMessagesShowsItsEnglish(t *testing.T) {
	uitest.Speak(t, "ru_RU")
	u := start(t, "Сценарии", newHome(t, func(db *store.Store) {
		must(t, db.SaveFlows(storedFlow(t, "one", invoiceFlow)))
		run := store.FlowRun{Version: 1, Client: "The flow editor", Started: time.Now(), Error: "flow_failed: step 4 failed.",
			Logs: []byte(`[{"step": "4", "sentence": "Click “Send”", "status": "failed", "message": "not_found: there is none."}]`)}
		var err error
		run.ID, err = db.BeginFlowRun("one", run)
		must(t, err)
		must(t, db.EndFlowRun(run))
	}), 0)
	u.choose("Send an invoice")
	u.await("Нажать на кнопку “Send”")
	u.click("Запуски")
	for _, english := range []string{"The flow editor", "Step 4 failed.", "4. Click “Send”", "There is none."} {
		u.await(english)
	}
}
