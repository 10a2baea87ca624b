package bridge

import (
	"errors"
	"log/slog"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func picturesKeyName(dir home.Dir) string { return "pictures " + string(dir) }

// DeleteData deletes what a home keeps, in its folder and in the keyring. The error is [home.ErrRunning] while its app runs.
func DeleteData(dir home.Dir) error {
	unlock, err := dir.Lock()
	if err != nil {
		return err
	}
	if err := deleteSecrets(dir); err != nil {
		slog.Warn("entries named Tabwarden may be left in the keyring", "error", err)
	}
	return dir.Delete(unlock)
}

func deleteSecrets(dir home.Dir) error {
	if err := secret.Delete(picturesKeyName(dir)); err != nil {
		return err
	}
	s, err := store.Open(dir.Database())
	if err != nil {
		return err
	}
	defer s.Close()
	clients, err := s.Clients()
	for _, c := range clients {
		if err == nil {
			err = pairing.Book{Store: s}.Remove(c)
		}
	}
	if err != nil {
		return err
	}
	flows, err := s.Flows(false)
	deleted, deletedErr := s.DeletedFlows(time.Now())
	if err := errors.Join(err, deletedErr); err != nil {
		return err
	}
	for _, f := range append(flows, deleted...) {
		library.New(library.Config{Store: s}).ForgetSecrets(f.ID)
	}
	settings, err := s.Settings()
	if err != nil || !settings.AssistantModel.HasKey {
		return err
	}
	return secret.Delete(modelKeyName(dir, settings.AssistantModel.URL))
}
