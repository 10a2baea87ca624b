package convert

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const mainPage = "main"

var errNoType = errors.New(`it has no “type”; a file of Tabwarden's own must start with "tabwardenFlow": 1`)

// A recording is a file of Chrome DevTools Recorder that is being read.
type recording struct {
	draft
	// page is the Recorder's target that the run is on, and address the last that the file gave for it.
	page, address string
	held          map[string]bool
}

func readRecorder(e entry) (Imported, error) {
	var header struct {
		Timeout float64 `json:"timeout"`
	}
	steps, err := e.Steps.items(flow.MaxSteps, errTooManySteps)
	if err = cmp.Or(err, e.decode(&header)); err != nil {
		return Imported{}, err
	}
	r := recording{draft: draft{known: flow.Values{}, secrets: map[string]string{}}, page: mainPage, held: map[string]bool{}}
	r.flow.Name = cmp.Or(strings.TrimSpace(e.Title.word()), "Recording")
	for i, p := range steps {
		config := r.fieldsOf(p)
		if r.err != nil {
			return Imported{}, r.err
		}
		r.obstacle = ""
		kind := config.text("type")
		r.place = fmt.Sprintf("%d (%s)", i+1, consent.Plain(kind, 40))
		if r.step(kind, config, header.Timeout); r.err != nil {
			return Imported{}, p.fail(fmt.Errorf("step %s: %w", strings.TrimSuffix(r.place, " ()"), r.err))
		}
	}
	r.makeVariables()
	return r.imported("Chrome DevTools Recorder"), r.err
}

func (r *recording) step(kind string, config fields, timeout float64) {
	inFrame := len(config.list("frame")) > 0
	page := cmp.Or(config.text("target"), mainPage)
	if page != mainPage && !strings.Contains(page, ":") {
		r.refuse(fmt.Errorf("“target” must be main or the address of a page, and is %s", quote(page)))
	}
	timeoutMs := r.bounded(config.number(timeout, "timeout"), flow.MaxMs, "timeout in ms")
	navigates := r.navigates(config)
	steps := r.finish(r.convert(kind, config), config)
	if len(steps) > 0 {
		r.turnTo(page, steps[0].Kind)
	}
	for _, s := range steps {
		if s.Kind != flow.CloseTab {
			s.TimeoutMs = timeoutMs
		}
		s.InFrame = inFrame && s.Target != nil
		if inFrame && s.Target == nil && s.Kind != flow.Press {
			r.noteHere("is for the top page now, and not for its frame")
		}
		r.add(s)
	}
	// The navigation that Enter set off may be noted on its release.
	if last := len(r.flow.Steps) - 1; navigates && last >= 0 && (len(steps) > 0 || kind == "keyUp") && acts(r.flow.Steps[last].Kind) {
		r.flow.Steps[last].Navigates = true
	}
}

// acts reports whether a step of this kind can lead to another page by what it does in this one.
func acts(kind flow.Kind) bool {
	return slices.Contains([]flow.Kind{flow.Click, flow.Fill, flow.Press, flow.Drag}, kind)
}

// navigates reports whether the step led to another address, and lists the site that it led to.
func (r *recording) navigates(config fields) (navigates bool) {
	for _, value := range config.list("assertedEvents") {
		if event := config.as("assertedEvents", value); event.text("type") == "navigation" {
			address := event.text("url")
			origin := consent.OriginOf(address)
			if origin != "" && origin != consent.Blank && origin != consent.OriginOf(r.address) && !config.has("url") && !slices.Contains(r.flow.Sites, origin) {
				r.flow.Sites = append(r.flow.Sites, origin)
			}
			navigates, r.address = address == "" || address != r.address, cmp.Or(address, r.address)
		}
	}
	return navigates
}

func (r *recording) convert(kind string, config fields) []flow.Step {
	switch kind {
	case "":
		r.refuse(errNoType)
	case "navigate":
		r.address = config.text("url")
		r.checkScheme(r.address)
		return []flow.Step{{Kind: flow.Navigate, URL: r.address}}
	case "close":
		return []flow.Step{{Kind: flow.CloseTab}}
	case "click", "doubleClick":
		return []flow.Step{r.click(config, map[string]int{"doubleClick": 2}[kind])}
	case "hover":
		return []flow.Step{{Kind: flow.Hover, Target: r.target(config)}}
	case "change":
		return []flow.Step{{Kind: flow.Fill, Target: r.target(config), Value: config.text("value")}}
	case "keyDown", "keyUp":
		return r.key(config.text("key"), kind == "keyDown")
	case "scroll":
		return []flow.Step{{Kind: flow.Scroll, Target: r.target(config), Offset: &flow.Offset{X: config.number(0, "x"), Y: config.number(0, "y")}}}
	case "waitForElement":
		return r.waits(config)
	case "waitForExpression":
		code, err := returning(config.text("expression"))
		if err != nil {
			r.cannot("%v", err)
		}
		return []flow.Step{{Kind: flow.Wait, Code: code}}
	case "setViewport":
		r.cannot("a flow does not change the size of your window")
	case "emulateNetworkConditions":
		r.cannot("a flow does not slow the network")
	case "customStep":
		r.cannot("%s is another tool's step", quote(config.text("name")))
	default:
		r.cannot("it is another tool's step")
	}
	return nil
}

func (d *draft) checkScheme(address string) {
	if _, err := consent.ParseAddress(address); errors.Is(err, consent.ErrScheme) && d.known.In(address) == nil {
		d.cannot("a flow opens only http and https addresses")
	}
}

func (r *recording) click(config fields, count int) flow.Step {
	if config.take("offsetX", "offsetY") != nil {
		r.note("Clicks go to the middle of their element, and not to the recorded point.")
	}
	if config.values["deviceType"] == "mouse" {
		config.take("deviceType")
	}
	if duration, _ := config.values["duration"].(float64); duration < 1000 { // no long press
		config.take("duration")
	}
	name := cmp.Or(config.text("button"), "primary")
	button, known := map[string]string{"primary": "", "secondary": "right", "auxiliary": "middle"}[name]
	if !known {
		r.cannot("a flow cannot click the mouse's button %s", quote(name))
	}
	return flow.Step{Kind: flow.Click, Target: r.target(config), Button: button, Count: count, Keys: strings.TrimSuffix(r.heldKeys(), "+")}
}

func (r *recording) heldKeys() (keys string) {
	for _, name := range []string{"Control", "Meta", "Alt", "Shift"} {
		if r.held[name] {
			keys += strings.Replace(name, "Control", "Ctrl", 1) + "+"
		}
	}
	return keys
}

var (
	modifierKey = regexp.MustCompile(`^(Control|Meta|Alt|Shift)(?:Left|Right)?$`)
	// Puppeteer also names keys by their place on the keyboard.
	keyByPlace = regexp.MustCompile(`^(?:Key|Digit|Numpad)(\w|Enter)$`)
	editingKey = regexp.MustCompile(`^(Shift\+)?(Backspace|Delete|CapsLock|ArrowLeft|ArrowRight|Home|End|Space|.)$|^(Ctrl|Meta)\+(?i:[avz]|Backspace)$`)
)

// key makes one press of a key going down, with the modifiers that are down at that time.
func (r *recording) key(name string, down bool) []flow.Step {
	if name == "" {
		r.refuse(errors.New("it needs a key"))
	} else if found := modifierKey.FindStringSubmatch(name); found != nil {
		r.held[found[1]] = down
	} else if down {
		if found := keyByPlace.FindStringSubmatch(name); found != nil {
			name = strings.ToLower(found[1])
		}
		name = cmp.Or(map[string]string{" ": "Space", "\n": "Enter", "\r": "Enter"}[name], name)
		if strokes, err := browser.ChordStrokes(r.heldKeys() + name); err == nil && len(strokes) == 1 {
			return []flow.Step{{Kind: flow.Press, Keys: strokes[0].String()}}
		}
		r.cannot("a flow cannot press the key %s", quote(name))
	}
	return nil
}

// turnTo goes to the page that a step is for. The Recorder names a frame of another site as it does a tab.
func (r *recording) turnTo(page string, kind flow.Kind) {
	needsTab := kind == flow.CloseTab || kind == flow.Navigate
	switch {
	case page == mainPage && r.page != mainPage:
		r.add(flow.Step{Kind: flow.SwitchTab, Tab: 1})
	case page != mainPage && (page != r.page || needsTab):
		address := page[:strings.IndexAny(page+"?", "?#")] // the rest tends to differ between runs
		r.add(flow.Step{Kind: flow.SwitchTab, What: flow.WhatURL, Value: cmp.Or(address, page), Optional: !needsTab, TimeoutMs: 5000})
		if !needsTab {
			r.noteHere("is for %s, so the flow goes to that tab if there is one; if it is a frame, delete the step that does", quote(address))
		}
	}
	if r.page = page; kind == flow.CloseTab {
		r.page = ""
	}
}

// add appends a step. The Recorder notes a field's value again after each correction, and only the last counts.
func (r *recording) add(s flow.Step) {
	last := len(r.flow.Steps) - 1
	for s.Kind == flow.Fill && last >= 0 && editingKey.MatchString(r.flow.Steps[last].Keys) && r.flow.Steps[last].Kind == flow.Press && !r.flow.Steps[last].Navigates {
		last--
	}
	if s.Kind == flow.Fill && last >= 0 {
		if earlier := r.flow.Steps[last]; earlier.Kind == flow.Fill && !earlier.Navigates && slices.Equal(withoutTexts(earlier.Target), withoutTexts(s.Target)) {
			r.flow.Steps = r.flow.Steps[:last]
			r.noteHere("takes the place of the typing in the same field just before it")
		}
	}
	r.flow.Steps = append(r.flow.Steps, s)
}
