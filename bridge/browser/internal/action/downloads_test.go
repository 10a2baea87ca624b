package action

import (
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

func TestDownloadIsFoundByItsAddressAndTime(t *testing.T) {
	const address = "https://a.test/export"
	clicked := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	at := func(seconds int) time.Time { return clicked.Add(time.Duration(seconds) * time.Second) }
	entry := func(id int64, url string, seconds int) Download {
		return Download{ID: id, URL: url, State: "in_progress", StartTime: at(seconds).Format(time.RFC3339)}
	}
	b := &driver.Browser{}
	first := &CausedDownload{Browser: b, address: address, from: clicked, seen: at(2), until: at(7)}
	second := &CausedDownload{Browser: b, address: address, from: clicked, seen: at(2), until: at(7)}
	elsewhere := &CausedDownload{Browser: &driver.Browser{}, address: address, from: clicked, seen: at(2), until: at(7)}
	caused := CausedDownloads{all: []*CausedDownload{first, second, elsewhere}}

	others := []Download{entry(1, address, -1), entry(2, "https://a.test/other", 2), entry(3, address, 8)}
	caused.update(b, others)
	if first.State != "" {
		t.Fatalf("it took download %d, which is not the task's", first.ID)
	}
	caused.update(b, append(others, entry(4, address, 5), entry(5, address, 2)))
	if first.ID != 5 || second.ID != 4 || elsewhere.State != "" {
		t.Errorf("got %d, %d and %d", first.ID, second.ID, elsewhere.ID)
	}
}
