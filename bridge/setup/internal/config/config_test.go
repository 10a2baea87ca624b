package config

import (
	"strings"
	"testing"
)

var ours = map[string]Server{"tabwarden": {Command: `C:\Me & "you"\tab's.exe`, Args: []string{"stdio"}}}

const (
	jsonEntry = `"tabwarden": {
      "command": "C:\\Me & \"you\"\\tab's.exe",
      "args": [
        "stdio"
      ]
    }`
	tomlEntry = `[mcp_servers.tabwarden]
command = "C:\\Me & \"you\"\\tab's.exe"
args = ['stdio']
`
)

func edit(t *testing.T, f Format, text string, drop []string, put map[string]Server) string {
	t.Helper()
	edited, err := Edit(f, []byte(text), drop, put)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return string(edited)
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

// Each text marks with @ where the entry must land. Nothing else may change, and removing the entry must give the text back.
func TestEntryComesAndGoesAndNothingElseMoves(t *testing.T) {
	for name, c := range map[string]struct {
		format      Format
		text, entry string
	}{
		"comments and trailing commas": {JSON("servers"), `// mine
{
  "big": 12345678901234567890, /* "servers": {} */
  "servers": { // at work
@    // the wiki
    "wiki": {"url": "https://wiki.example.com//mcp", "args": ["é", "\u00e9",],}, // slow
  },
} // no end of line`, "    " + jsonEntry + ",\n"},
		"a project's servers": {JSON("mcpServers"), `{
  "projects": {"/x": {"mcpServers": {"tabwarden": {"command": "other"}}}},
  "mcpServers": {
@  }
}
`, "    " + jsonEntry + "\n"},
		"tabs": {JSON("servers"), "{\n\t\"servers\": {\n@\t\t\"a\": {}\n\t}\n}", strings.ReplaceAll("    "+jsonEntry+",\n", "  ", "\t")},
		"toml": {TOML("mcp_servers"), `# mine
notes = """
[mcp_servers.tabwarden]
"""
[mcp_servers.wiki] # slow
args = [
  ["nested"], # why
]

# the end
@`, "\n" + tomlEntry},
		"empty toml": {TOML("mcp_servers"), "@", tomlEntry},
	} {
		for style, restyle := range map[string]func(string) string{
			"plain": func(s string) string { return s },
			"bom":   func(s string) string { return byteOrderMark + s },
			"crlf":  strings.NewReplacer("\n", "\r\n").Replace,
		} {
			if style == "crlf" && c.text == "@" {
				continue
			}
			t.Run(name+" "+style, func(t *testing.T) {
				before, after := restyle(strings.Replace(c.text, "@", "", 1)), restyle(strings.Replace(c.text, "@", c.entry, 1))
				same(t, edit(t, c.format, before, nil, ours), after)
				same(t, edit(t, c.format, after, nil, ours), after)
				same(t, edit(t, c.format, after, []string{"tabwarden"}, nil), before)
			})
		}
	}
}

func TestJSONWithNoServersYet(t *testing.T) {
	whole := "{\n  \"servers\": {\n    " + jsonEntry + "\n  }\n}\n"
	for text, want := range map[string]string{
		"":                          whole,
		"{}\n":                      whole,
		" \n":                       " \n" + whole,
		"// nothing yet":            "// nothing yet\n" + whole,
		"{\n  \"servers\": null\n}": strings.TrimSuffix(whole, "\n"),
		`{"a":1}`:                   strings.TrimSuffix(whole, "\n}\n") + `,"a":1}`,
	} {
		same(t, edit(t, JSON("servers"), text, nil, ours), want)
	}
}

func TestRemove(t *testing.T) {
	for text, want := range map[string]string{
		`{"s":{"x":1}}`:                               `{"s":{}}`,
		`{"s":{"a":1,"x":2}}`:                         `{"s":{"a":1}}`,
		`{"s":{"x":1,"a":2,"x":3,}}`:                  `{"s":{"a":2,}}`,
		`{"s":{"x":1/* kept */,"a":2}}`:               `{"s":{/* kept */"a":2}}`,
		"{\"s\":{\n\"a\":1, // a\n\"x\":2 // x\n}}":   "{\"s\":{\n\"a\":1 // a\n // x\n}}",
		"{\"s\":{\n \"a\":1,\n // x\n \"x\":{\n}\n}}": "{\"s\":{\n \"a\":1\n // x\n}}",
	} {
		same(t, edit(t, JSON("s"), text, []string{"x"}, nil), want)
	}
	for text, want := range map[string]string{
		"a = 1\n\n[s.x]\nb = [\n 1,\n]\n\n[s.x.env]\nc = 1\n\n# about y\n[s.y]\n": "a = 1\n\n# about y\n[s.y]\n",
		"[s]\n\"x\" = { b = 1 }\ny.b = 2\n":                                       "[s]\ny.b = 2\n",
		"s.x.b = 1\nt = 2\ns.x.c = 1":                                             "t = 2\n",
	} {
		same(t, edit(t, TOML("s"), text, []string{"x"}, nil), want)
	}
}

func TestWhatCannotBeEditedSaysWhy(t *testing.T) {
	for _, c := range []struct {
		format    Format
		text, why string
	}{
		{JSON("s"), "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{JSON("s"), `{"s": {`, "not valid JSON"},
		{JSON("s"), `[]`, "not a JSON object"},
		{JSON("s"), `{"s": []}`, "does not list servers by name"},
		{JSON("s"), "\xff\xfe{\x00}\x00", "UTF-8"},
		{TOML("s"), "a = 1\nb = \n", "line 2"},
		{TOML("s"), "s = { a = { command = 'x' } }\n", "inline table"},
	} {
		if _, err := Edit(c.format, []byte(c.text), nil, ours); err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.why)
		}
	}
}
