package convert

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// frameBorder stands between the selector of a frame and one inside it.
const frameBorder = "|>"

var (
	wordShape = regexp.MustCompile(`^[\pL_$][\pL\pN_$-]*$`)
	ariaShape = regexp.MustCompile(`^\s*([\w-]*)\s*\[name=(?:"(.*)"|'(.*)'|(.*))\]\s*$`)
	pathMarks = strings.NewReplacer("[", ".", "]", "")
)

// keysOf splits a path such as a.b[0], unless all of it is a name.
func (u *unfolding) keysOf(path string) []string {
	if u.knows(path) {
		return []string{path}
	}
	return strings.Split(pathMarks.Replace(path), ".")
}

func (u *unfolding) knows(name string) bool {
	_, known := u.known[name]
	return known || u.renamed[name] != ""
}

// resolve returns the flow's path for one that a step reads. Kind is the type that its first name should have.
func (u *unfolding) resolve(path []string, kind flow.Type) []string {
	name, rest := u.name(path[0]), path[1:]
	if u.savedBy[name] == "http" && len(rest) > 0 && rest[0] == "response" {
		rest = rest[1:]
	}
	if _, known := u.known[name]; !known {
		u.take(name, nil)
	}
	if name != "" {
		u.used[name] = cmp.Or(u.used[name], kind)
	}
	return append([]string{name}, rest...)
}

func (u *unfolding) path(path string, kind flow.Type) string {
	return strings.Join(u.resolve(u.keysOf(path), kind), ".")
}

// template carries a text's placeholders over. mcp-chrome takes any word in braces for one, whether declared or not.
func (u *unfolding) template(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		path := found[1 : len(found)-1]
		if name := u.keysOf(path)[0]; u.err != nil || !u.knows(name) && !wordShape.MatchString(name) {
			return found
		}
		return "{" + u.path(path, "") + "}"
	})
}

// value reads a field as a template. V3 may give a variable or a list of parts in place of a text.
func (u *unfolding) value(config fields, keys ...string) string {
	key := config.which(keys)
	return u.resolvable(config, key, config.take(keys...))
}

func (u *unfolding) resolvable(config fields, key string, value any) string {
	object, is := value.(map[string]any)
	if !is {
		return u.template(fields{map[string]any{key: value}, config.draft}.text(key))
	}
	switch given := config.as(key, object); given.text("kind") {
	case "var":
		ref := given.object("ref")
		path := []string{ref.text("name")}
		for _, part := range ref.list("path") {
			path = append(path, flow.Text(part))
		}
		if given.has("default") {
			u.noteHere("no longer has a default of its own for %s", quote(path[0]))
		}
		return "{" + strings.Join(u.resolve(path, ""), ".") + "}"
	case "template":
		var text strings.Builder
		for _, part := range given.list("parts") {
			text.WriteString(u.value(given.as("parts", part), "value"))
		}
		return text.String()
	case "expr":
		u.cannot("its %s is the expression %s", quote(key), quote(wordsOf(object)))
	default:
		config.wrong(key, true, "a text")
	}
	return ""
}

// readVars is the document's [reader].
func (u *unfolding) readVars(path string) string {
	keys := u.keysOf(path)
	if !u.knows(keys[0]) || strings.ContainsAny(path[len(keys[0]):], " ()+*,;=?") {
		return ""
	}
	return fromVars(u.resolve(keys, ""))
}

func fromVars(keys []string) string {
	for i, key := range keys {
		keys[i] = "[" + jsString(key) + "]"
	}
	return "vars" + strings.Join(keys, "?.")
}

func (u *unfolding) code(source string) string {
	code, err := reader(u.readVars).rewrite(source, u.doc.version < 3)
	if err == nil {
		code, err = returning(code)
	}
	if err != nil {
		u.cannot("%v", err)
		return source
	} else if strings.Contains(code, "chrome.") {
		u.noteHere("runs in the page, where an extension's chrome API is not there")
	}
	return code
}

// wordsOf returns the code of a condition or an expression, or else its JSON.
func wordsOf(value any) string {
	return cmp.Or(textAt(value, "expression"), textAt(value, "expr.code"), textAt(value, "expr"), flow.Text(value))
}

func textAt(value any, path string) string {
	text, _ := flow.Part(value, path).(string)
	return text
}

// condition returns one in expr-lang, or else "false" and what stood in the way.
func (u *unfolding) condition(value any) (condition, obstacle string) {
	x := translator{resolve: func(path []string) []string { return u.resolve(path, "") }, known: u.known}
	var t term
	switch name, kind := textAt(value, "var"), textAt(value, "kind"); {
	case !says(value):
		return "false", "it has no condition"
	case kind != "" && kind != "expr":
		return "false", "its condition is an expression tree, " + consent.Quote(wordsOf(value), 300)
	case name != "" && textAt(value, "expression") == "":
		if t = x.variable(u.keysOf(name)); flow.Part(value, "equals") != nil {
			t = t.readsAs(flow.Text(flow.Part(value, "equals")))
			x.failed = x.failed || u.known.In(flow.Text(flow.Part(value, "equals"))) != nil
		}
	default:
		code, err := reader(u.readVars).rewrite(wordsOf(value), true)
		x.failed = err != nil
		t = x.condition(code)
	}
	s := flow.Step{Kind: flow.If, Condition: t.truthy().code}
	if x.failed || s.Validate(u.known) != nil {
		return "false", "its condition " + consent.Quote(wordsOf(value), 300) + " cannot be translated"
	}
	return s.Condition, ""
}

// css makes a locator of a selector, less the frames that it leads through.
func (u *unfolding) css(selector string) locator.Locator {
	if at := strings.LastIndex(selector, frameBorder); at >= 0 {
		selector, u.crosses = selector[at+len(frameBorder):], true
	}
	selector = strings.TrimSpace(selector)
	if _, whole := u.known.Whole(selector); whole && u.savedBy[u.known.In(selector)[0]] != "loopElements" {
		u.noteHere("takes its whole selector from %s, which now counts as a name and not as CSS", quote(selector))
	}
	return locator.Locator{By: locator.CSS, Value: selector}
}

// selector reads the field of that name, or else a target.
func (u *unfolding) selector(config fields) locator.Target {
	if target := withLocator(nil, u.css(u.value(config, "selector"))); target != nil {
		return target
	}
	return u.target(config, "target")
}

func (u *unfolding) target(config fields, key string) (target locator.Target) {
	value := config.take(key)
	if text, is := value.(string); is {
		return withLocator(nil, u.css(u.template(text)))
	}
	given := config.as(key, value)
	target, tag := withLocator(nil, u.css(u.value(given, "selector"))), strings.ToLower(given.text("tag"))
	for _, item := range given.locators("candidates") {
		candidate := given.as("candidates", item)
		switch way := candidate.text("type"); way {
		case "css", "attr":
			target = withLocator(target, u.css(u.value(candidate, "value", "selector")))
		case "xpath":
			target = withLocator(target, locator.Locator{By: locator.XPath, Value: u.value(candidate, "value", "xpath")})
		case "text":
			target = withLocator(target, locator.Locator{By: locator.Text, Value: u.value(candidate, "value", "text"), Tag: tag})
		case "aria":
			target = withLocator(target, ariaLocator(candidate.text("role"), u.value(candidate, "name"), u.value(candidate, "value")))
		default:
			u.noteHere("has a locator of the unknown type %s, which was left out", quote(way))
		}
	}
	if len(target) == 0 && given.text("ref") != "" {
		u.cannot("its element is known only by a reference that ended with the recording")
	}
	return target
}

func ariaLocator(role, name, both string) locator.Locator {
	if found := ariaShape.FindStringSubmatch(both); found != nil {
		role, name = found[1], found[2]+found[3]+found[4]
	}
	switch role {
	case "textbox": // what mcp-chrome's recorder writes for any element with no role attribute
		role = ""
	case "img":
		role = "image"
	}
	return locator.Locator{By: locator.Role, Value: cmp.Or(name, both), Role: role}
}
