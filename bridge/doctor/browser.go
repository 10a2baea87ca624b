package doctor

import (
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/setup"
)

func (e *exam) extension() {
	if e.byPortAlone() {
		e.ok(notNeeded, "")
		return
	}
	version, current := setup.Unpacked(e.Home)
	switch {
	case version == "":
		e.find(Broken, "The extension is not unpacked.", e.Home.Extension(), runInstall)
	case version != e.Version:
		e.find(Warning, "The extension’s folder holds another version than this program.", versions(version, e.Version), runInstall)
	case !current:
		e.find(Warning, "The files in the extension’s folder differ from this program’s.", e.Home.Extension(), runInstall)
	}
	if e.App != nil && len(e.App.Extensions) > 0 {
		e.connectedExtensions()
	} else if version != "" {
		e.loadedExtensions()
	}
}

func (e *exam) connectedExtensions() {
	const reload = "At chrome://extensions, reload it; if it came from another folder, remove it and load this home’s."
	for _, x := range e.App.Extensions {
		mismatch := x.Browser + ": " + versions(x.Version, e.App.Version)
		switch {
		case !x.Usable:
			e.find(Broken, "The extension’s version is too far from the app’s to be used.", mismatch, reload)
		case x.Version != e.App.Version:
			e.find(Warning, "The extension has another version than the app.", mismatch, reload)
		default:
			e.ok("The extension has the app’s version.", x.Browser+": "+x.Version)
		}
	}
}

// loadedExtensions asks the profiles on the disk, since no extension is there to speak for itself.
func (e *exam) loadedExtensions() {
	var on, off, refusals []string
	for _, b := range e.browsers {
		if b.Sandbox != "" {
			continue
		}
		found := readProfiles(e.folder(b.UserDataDir))
		for _, profile := range found.enabled {
			on = append(on, b.Title+" ("+profile+")")
		}
		for _, profile := range found.disabled {
			off = append(off, b.Title+" ("+profile+")")
		}
		if found.refusal != nil {
			refusals = append(refusals, b.Title+": "+found.refusal.Error())
		}
	}
	switch {
	case len(on) > 0:
		e.ok("The extension is loaded.", strings.Join(on, "; "))
	case len(refusals) > 0:
		e.find(Warning, "The system keeps a browser’s folder private, so Tabwarden cannot tell whether the extension is loaded.",
			strings.Join(refusals, "; "), "Look for it at chrome://extensions. Tabwarden works without access to that folder.")
	case len(off) > 0:
		e.find(Broken, "The extension is switched off.", strings.Join(off, "; "), "At chrome://extensions, switch on Developer mode, and then Tabwarden.")
	default:
		e.find(Broken, "The extension is not loaded in any profile.", e.Home.Extension(),
			"At chrome://extensions, switch on Developer mode, press “Load unpacked” and choose that folder.")
	}
}

func (e *exam) running(b setup.Browser) bool {
	found, _ := findLock(e.folder(b.UserDataDir))
	return b.Sandbox == "" && found
}

// private reports whether the system keeps Tabwarden from seeing if a browser runs.
func (e *exam) private(b setup.Browser) bool {
	_, refused := findLock(e.folder(b.UserDataDir))
	return b.Sandbox == "" && refused
}

func (e *exam) titles(test func(setup.Browser) bool) string {
	var titles []string
	for _, b := range e.browsers {
		if test(b) {
			titles = append(titles, b.Title)
		}
	}
	return strings.Join(titles, ", ")
}

func (e *exam) browser() {
	if e.App != nil && e.App.DebugPortProblem != "" {
		state := Broken
		if e.connected() {
			state = Warning
		}
		e.find(state, "The debugging port that you chose is not connected.", e.App.DebugPortProblem, "Start that browser, or clear the address in Settings.")
		if e.byPortAlone() {
			return
		}
	}
	free := e.titles(func(b setup.Browser) bool { return b.Sandbox == "" })
	open := e.titles(e.running)
	unregistered := e.titles(func(b setup.Browser) bool { return e.running(b) && !b.Chosen })
	private := e.titles(e.private)
	switch {
	case e.connected() && len(e.App.Browsers) > 1:
		e.find(OK, "Several profiles are connected. A call that names no tab goes to the one in front, else to the last that connected.",
			strconv.Itoa(len(e.App.Browsers))+": "+strings.Join(e.App.Browsers, "; "), "To tell them apart, label each in the extension’s popup.")
	case e.connected():
		e.ok("A browser is connected.", e.App.Browsers[0])
	case len(e.browsers) == 0:
		e.find(Broken, "No Chrome, Chromium, Edge, Brave or Vivaldi was found.", "",
			"Install one, or name its folder with “tabwarden install --user-data-dir”.")
	case free == "":
	case private != "" && unregistered == open:
		state := Warning
		if e.App != nil {
			state = Broken // the app has none
		}
		e.find(state, "No browser is connected. The system keeps its folder private, so Tabwarden cannot tell whether it is running.", private,
			"Start your browser and open the extension’s popup, which says what it lacks.")
	case open == "":
		e.find(Broken, "No browser is running.", free, "Start your browser.")
	case unregistered == open:
		e.find(Broken, "The browser that is running is not registered.", open, "Tick it on Home, or run “tabwarden install”.")
	case e.App == nil:
		e.ok("A browser is running. It connects by itself once the app runs.", open)
	default:
		e.find(Broken, "A browser is running, but its extension has not connected.", open,
			"Open the extension’s popup: it tries again at once, and says what it lacks.")
	}
	for _, b := range e.browsers {
		if b.Sandbox == "" {
			continue
		}
		state := Warning
		if free == "" && !e.connected() {
			state = Broken
		}
		e.find(state, "A Snap or Flatpak browser is not allowed to start the relay.", b.Title+" ("+b.Sandbox+")",
			"Install the browser from its maker’s package, or attach to its debugging port in Settings or with --browser-url.")
	}
}
