package sysproxy

import (
	"context"
	"net/url"
	"sync"

	"github.com/mattn/go-ieproxy"
)

// reloading is held while ieproxy reads the settings, since it keeps them in a variable with no lock.
var reloading sync.Mutex

// askSystem does not wait past ctx for Windows, which may be fetching a script from a server that is out of reach.
func askSystem(ctx context.Context, target *url.URL) (manual settings) {
	reloading.Lock()
	config := ieproxy.ReloadConf()
	reloading.Unlock()
	if config.Static.Active {
		manual = fromWindows(config.Static.Protocols, config.Static.NoProxy)
	}
	scripted := make(chan string, 1)
	go func() { scripted <- config.Automatic.FindProxyForURL(target.Scheme + "://" + target.Host + "/") }()
	select {
	case proxy := <-scripted:
		if proxy != "" {
			return fromWindows(map[string]string{"": proxy}, "")
		}
	case <-ctx.Done():
	}
	return manual
}
