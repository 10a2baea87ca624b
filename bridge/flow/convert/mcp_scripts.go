package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// saving adds the names that a script's or a request's result is saved under.
func (u *unfolding) saving(s flow.Step, config fields) flow.Step {
	s.SaveAs = u.name(config.text("saveAs"))
	assign := config.object("assign")
	for _, name := range assign.keys() {
		path := strings.Trim(pathMarks.Replace(assign.text(name)), ".")
		if s.Kind == flow.Request { // V2 wraps the response
			path = strings.TrimSuffix(strings.TrimPrefix(path+".", "response."), ".")
		}
		s.Assign = with(s.Assign, u.name(name), path)
	}
	return s
}

func with(m map[string]string, key, value string) map[string]string {
	if m == nil {
		m = map[string]string{}
	}
	m[key] = value
	return m
}

func (u *unfolding) request(config fields) flow.Step {
	s := flow.Step{Kind: flow.Request, Method: strings.ToUpper(config.text("method")), URL: u.value(config, "url")}
	if strings.HasPrefix(s.URL, "/") {
		u.cannot("its address names no site")
	}
	headers, typed := config.object("headers"), false
	for _, name := range headers.keys() {
		s.Headers, typed = with(s.Headers, name, u.value(headers, name)), typed || strings.EqualFold(name, "Content-Type")
	}
	body, isJSON := config.take("body"), false
	switch kind, v3 := textAt(body, "kind"), u.doc.version == 3; {
	case v3 && kind == "none":
	case v3 && kind == "text":
		given := config.as("body", body)
		if s.Body = u.value(given, "text", "value"); given.has("contentType") && !typed {
			s.Headers = with(s.Headers, "Content-Type", given.text("contentType"))
		}
	case v3 && kind == "json":
		s.Body, isJSON = u.jsonBody(config, config.as("body", body).take("json", "value")), true
	default:
		if text, is := body.(string); is || body == nil {
			s.Body = u.template(text)
		} else {
			s.Body, isJSON = u.jsonBody(config, body), true
		}
	}
	if isJSON && !typed {
		s.Headers = with(s.Headers, "Content-Type", "application/json")
	}
	if s.Form = u.form(config); s.Form != nil {
		s.Body = ""
	}
	return s
}

func (u *unfolding) jsonBody(config fields, value any) string {
	if kind := textAt(value, "kind"); u.doc.version == 3 && (kind == "var" || kind == "expr") {
		return u.resolvable(config, "body", value)
	} else if text, is := value.(string); is {
		return u.template(jsString(text))
	}
	return u.template(flow.Text(value))
}

// form reads an object of fields, {fields: {...}}, or a list of pairs.
func (u *unfolding) form(config fields) (form map[string]string) {
	value := config.take("formData")
	given := map[string]any{}
	if pairs, is := value.([]any); is {
		for _, pair := range pairs {
			given[textAt(pair, "0")] = flow.Part(pair, "1")
		}
	} else if inner, is := flow.Part(value, "fields").(map[string]any); is {
		given = inner
	} else {
		given = config.as("formData", value).values
	}
	for name, field := range given {
		text := flow.Text(field)
		isFile := slices.ContainsFunc([]string{"file:", "url:", "base64:", "[", `{"`}, func(start string) bool { return strings.HasPrefix(text, start) })
		if isFile || name == "" {
			u.cannot("a request of a flow sends no files")
		}
	}
	if says(flow.Part(value, "files")) {
		u.cannot("a request of a flow sends no files")
	}
	for _, name := range (fields{values: given}).keys() {
		form = with(form, name, u.template(flow.Text(given[name])))
	}
	return form
}

// expression writes a template that was carried over as JavaScript. In a selector, values are escaped.
func (u *unfolding) expression(template string, isSelector bool) string {
	texts, reads := reader(func(path string) string {
		names := u.known.In("{" + path + "}")
		if names == nil {
			return ""
		}
		read := fromVars(append(names[:1], strings.Split(path[len(names[0]):], ".")[1:]...))
		if isSelector && u.savedBy[names[0]] != "loopElements" {
			return "CSS.escape(" + read + ` ?? "")`
		}
		return read
	}).split(template)
	var code strings.Builder
	for i, read := range reads {
		code.WriteString(jsString(texts[i]) + " + (" + read + ") + ")
	}
	return code.String() + jsString(texts[len(reads)])
}

// scripted makes a script of a step that changes an element behind the page's back, and a wait for that element.
func (u *unfolding) scripted(kind string, config fields) []flow.Step {
	target := u.target(config, "target")
	var action string
	if name := u.value(config, "event", "name"); name == "" {
		u.refuse(errors.New("it needs the name of an event or an attribute"))
	} else if name = u.expression(name, false); kind == "triggerEvent" {
		action = fmt.Sprintf("dispatchEvent(new Event(%s, { bubbles: %t, cancelable: %t }))", name, config.flag("bubbles", true), config.flag("cancelable", false))
	} else if value := u.value(config, "value"); config.flag("remove", false) {
		action = "removeAttribute(" + name + ")"
	} else {
		action = "setAttribute(" + name + ", " + u.expression(value, false) + ")"
	}
	first := slices.IndexFunc(target, func(l locator.Locator) bool { return l.By == locator.CSS })
	if first < 0 {
		u.cannot("it has no CSS selector by which a script could find its element")
		return nil
	}
	u.noteHere("is now a script, which looks for its element in the top page only")
	return []flow.Step{
		counting(flow.Wait, flow.WhatPresent, target[first:first+1], true),
		{Kind: flow.Script, Code: "document.querySelector(" + u.expression(target[first].Value, true) + ")." + action + ";"},
	}
}
