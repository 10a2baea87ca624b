package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// Settings are the user's choices.
type Settings struct {
	// Access is the tray app's switch, as it was last left.
	Access       bool `json:"access"`
	AskEveryTime bool `json:"askEveryTime"`
	PairedOnly   bool `json:"pairedOnly"`
	KeepPictures bool `json:"keepPictures"`
	// BackgroundTabs keeps an agent's new tabs behind the one that the user is in.
	BackgroundTabs bool `json:"backgroundTabs"`
	// BrowserURL is the debugging port of a browser to attach to, or empty.
	BrowserURL string `json:"browserUrl"`
	// RetentionDays is how long log entries are kept. Zero keeps them for ever.
	RetentionDays int `json:"retentionDays"`
	// JSONPrompter allows "serve --prompt json" on a home that the tray app has used.
	JSONPrompter   bool           `json:"jsonPrompter"`
	TrayUsed       bool           `json:"trayUsed"`
	AssistantModel AssistantModel `json:"assistantModel,omitzero"`
	// GuideClosed hides the first steps on Home.
	GuideClosed bool `json:"guideClosed"`
	// Theme is "light", "dark", or empty to follow the system.
	Theme string `json:"theme"`
	// Language is a tag such as "ru", or empty to follow the system.
	Language string `json:"language,omitempty"`
	// NotifyTaskEnd raises a desktop notification when a task ends.
	NotifyTaskEnd bool `json:"notifyTaskEnd,omitempty"`
	// AccessUntil is when Access switches itself off, or zero. It means nothing while Access is off.
	AccessUntil time.Time `json:"accessUntil,omitzero"`
}

// An AssistantModel is the model that the assistant talks to. Its key is in the keyring.
type AssistantModel struct {
	URL    string `json:"url"`
	Name   string `json:"name"`
	HasKey bool   `json:"hasKey"`
}

// Settings returns the stored settings, with defaults for the rest.
func (s *Store) Settings() (Settings, error) {
	settings := Settings{RetentionDays: 90}
	var value []byte
	err := s.reader.QueryRow(`SELECT value FROM settings`).Scan(&value)
	if errors.Is(err, sql.ErrNoRows) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	err = json.Unmarshal(value, &settings)
	return settings, err
}

// SaveSettings stores the settings.
func (s *Store) SaveSettings(settings Settings) error {
	value, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	return s.exec(`REPLACE INTO settings (id, value) VALUES (1, ?)`, string(value))
}
