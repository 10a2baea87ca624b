package policy

// A place is where a product looks for its policies.
type place struct {
	// folder is below /etc, bundle is the id of the app on macOS, and key is below Software\Policies in the registry.
	folder, bundle, key string
}

var places = map[string]place{
	"chrome":   {"opt/chrome", "com.google.Chrome", `Google\Chrome`},
	"chromium": {"chromium", "org.chromium.Chromium", `Chromium`},
	"edge":     {"opt/edge", "com.microsoft.Edge", `Microsoft\Edge`},
	"brave":    {"brave", "com.brave.Browser", `BraveSoftware\Brave`},
	"vivaldi":  {"vivaldi", "com.vivaldi.Vivaldi", `Vivaldi`},
}
