//go:build cgo

package away

/*
#cgo LDFLAGS: -framework CoreFoundation -framework IOKit
#include <IOKit/IOMessage.h>
#include <IOKit/pwr_mgt/IOPMLib.h>
#include <dispatch/dispatch.h>
#include <notify.h>
#include <stdlib.h>
#include <unistd.h>

// Both sources call back on a queue of our own, so they need no main run loop, which "serve" lacks.
// Each event writes one byte to a pipe.
typedef struct {
	int pipe, token, locks;
	dispatch_queue_t queue;
	io_connect_t power;
	io_object_t notifier;
	IONotificationPortRef port;
} watcher;

static void onPower(void *context, io_service_t service, natural_t message, void *argument) {
	watcher *w = context;
	if (message == kIOMessageSystemWillSleep) {
		(void)write(w->pipe, "s", 1);
	}
	// Unanswered, either message holds up sleep for 30 seconds.
	if (message == kIOMessageSystemWillSleep || message == kIOMessageCanSystemSleep) {
		IOAllowPowerChange(w->power, (intptr_t)argument);
	}
}

static watcher *startWatcher(int pipe) {
	watcher *w = calloc(1, sizeof(watcher));
	w->pipe = pipe;
	w->queue = dispatch_queue_create("tabwarden.away", DISPATCH_QUEUE_SERIAL);
	w->locks = notify_register_dispatch("com.apple.sessionagent.screenIsLocked", &w->token, w->queue, ^(int token) {
		(void)write(pipe, "l", 1);
	}) == NOTIFY_STATUS_OK;
	w->power = IORegisterForSystemPower(w, &w->port, onPower, &w->notifier);
	if (w->power != MACH_PORT_NULL) {
		IONotificationPortSetDispatchQueue(w->port, w->queue);
	}
	return w;
}

static void stopWatcher(watcher *w) {
	dispatch_sync(w->queue, ^{
		if (w->locks) {
			notify_cancel(w->token);
		}
		if (w->power != MACH_PORT_NULL) {
			IODeregisterForSystemPower(&w->notifier);
			IOServiceClose(w->power);
			IONotificationPortDestroy(w->port);
		}
	});
	dispatch_sync(w->queue, ^{}); // what was queued meanwhile still uses w
	dispatch_release(w->queue);
	free(w);
}
*/
import "C"

import (
	"context"
	"log/slog"
	"os"
	"time"
)

func listen(ctx context.Context, left func()) {
	events, sink, err := os.Pipe()
	if err != nil {
		slog.Warn("a screen lock will not end tasks", "error", err)
		return
	}
	defer events.Close()
	defer sink.Close()
	w := C.startWatcher(C.int(sink.Fd()))
	defer C.stopWatcher(w)
	defer context.AfterFunc(ctx, func() { _ = events.SetReadDeadline(time.Now()) })()
	for event := make([]byte, 1); ; left() {
		if _, err := events.Read(event); err != nil {
			return
		}
	}
}
