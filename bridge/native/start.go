package native

import (
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// startedFile is written to wake the relays. They cannot watch the socket itself, since on Windows it is no file.
const startedFile = "started"

// The pauses between a relay's dials. They matter only if the system does not report the change of [startedFile].
const (
	firstPause            = 250 * time.Millisecond
	longestPauseWatched   = 10 * time.Second
	longestPauseUnwatched = time.Second
)

// Listen opens the home's socket, which only its owner can reach, and wakes the relays that wait for it.
// The caller holds the home's lock.
func Listen(dir home.Dir) (net.Listener, error) {
	listener, err := listen(dir)
	if err != nil {
		return nil, err
	}
	pid := []byte(strconv.Itoa(os.Getpid()))
	err = errors.Join(os.MkdirAll(dir.Run(), 0o700), os.WriteFile(filepath.Join(dir.Run(), startedFile), pid, 0o600))
	if err != nil {
		slog.Warn("browsers may take some seconds to connect", "error", err)
	}
	return listener, nil
}

// redialPause is how long to wait after so many dials in a row have failed.
func redialPause(failures int, watched bool) time.Duration {
	longest := longestPauseUnwatched
	if watched {
		longest = longestPauseWatched
	}
	const mostDoublings = 10
	return min(firstPause<<min(failures, mostDoublings), longest)
}

// awaitApp dials the app of a home until it answers. It returns nil if stop is closed first.
func awaitApp(dir home.Dir, pause func(failures int, watched bool) time.Duration, stop <-chan struct{}) *Conn {
	watch, endWatch := newFolderWatch(dir.Run())
	defer func() { go endWatch() }() // it can take some milliseconds
	for failures := 0; ; failures++ {
		changes := watch() // before the dial, so that no start is missed
		conn, err := Dial(dir, Greeting{Role: RoleRelay})
		if err == nil {
			return conn
		}
		select {
		case <-stop:
			return nil
		case <-changes:
		case <-time.After(pause(failures, changes != nil)):
		}
	}
}

// newFolderWatch returns a function that watches a folder, even one that was made anew since the last call.
// Its changes are nil if the folder is missing, or the system has no watch to spare.
func newFolderWatch(folder string) (watch func() <-chan fsnotify.Event, end func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return func() <-chan fsnotify.Event { return nil }, func() {}
	}
	go func() {
		for range watcher.Errors { // the next dial makes up for a change that was lost
		}
	}()
	watch = func() <-chan fsnotify.Event {
		if watcher.Add(folder) != nil {
			return nil
		}
		return watcher.Events
	}
	end = func() {
		go func() {
			for range watcher.Events { // on Windows, Remove waits until the pending ones are taken
			}
		}()
		_ = watcher.Remove(folder) // on macOS, Close alone leaves the folder's descriptors open
		_ = watcher.Close()
	}
	return watch, end
}
