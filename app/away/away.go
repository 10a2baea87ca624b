// Package away notices that the user has left: the screen was locked, or the machine is going to sleep.
package away

import "context"

// Watch calls left each time the user leaves, until ctx ends. One departure may be reported more
// than once. Where the system gives no such signals, it only waits.
func Watch(ctx context.Context, left func()) {
	departures := make(chan struct{}, 1)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		listen(ctx, func() {
			select {
			case departures <- struct{}{}:
			default:
			}
		})
	}()
	for {
		select {
		case <-departures:
			left()
		case <-ctx.Done():
			<-stopped
			return
		}
	}
}
