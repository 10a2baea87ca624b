package setup

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/setup/internal/config"
)

const (
	entryName     = "tabwarden"
	tokenVariable = "TABWARDEN_TOKEN"
)

// mcpChrome matches the two ways in which mcp-chrome is configured.
var mcpChrome = regexp.MustCompile(`//(127\.0\.0\.1|localhost):12306/(mcp|sse)/?"|mcp-chrome-(bridge|stdio)`)

// A Connection is Tabwarden's entry in one client's configuration, as it is to be written.
type Connection struct {
	Launch
	App App
	// Token goes into the file. It is empty where the keyring holds it.
	Token string
	// ReplaceMCPChrome takes mcp-chrome's entries out.
	ReplaceMCPChrome bool
}

// A Change is what writing a connection does to the file.
type Change struct {
	// Diff is the lines that go and come, after - and +. It has none around them, which could show other servers' keys.
	Diff string
	// MCPChrome names the entries that are mcp-chrome's.
	MCPChrome []string

	file   configFile
	edited []byte
}

func (l Launch) server(client, token string) (config.Server, error) {
	program, err := l.program()
	s := config.Server{Command: program, Args: l.arguments("stdio", "--tools", "compact", "--client", client)}
	if token != "" {
		s.Env = map[string]string{tokenVariable: token}
	}
	return s, err
}

// Snippet is a configuration to paste: in the client's own format if it is a known one, else in the usual one. Token is empty where the keyring holds it.
func (l Launch) Snippet(client, token string) (string, error) {
	s, err := l.server(client, token)
	if err != nil {
		return "", err
	}
	app, unknown := FindApp(client)
	if unknown != nil {
		app.format = config.JSON("mcpServers")
	}
	s.Type = app.kind
	text, err := config.Edit(app.format, nil, nil, map[string]config.Server{entryName: s})
	return string(text), err
}

// Plan says what Write would do, and changes no configuration.
func (c Connection) Plan() (change Change, err error) {
	s, err := c.server(c.App.Name, c.Token)
	if err != nil {
		return change, err
	}
	s.Type = c.App.kind
	var servers map[string]any
	if change.file, servers, err = c.App.read(); err == nil {
		err = change.file.writable()
	}
	if err != nil {
		return change, c.App.leftAlone(err)
	}
	for name, entry := range servers {
		if text, _ := json.Marshal(entry); !strings.Contains(strings.ToLower(name), entryName) && mcpChrome.Match(text) {
			change.MCPChrome = append(change.MCPChrome, name)
		}
	}
	slices.Sort(change.MCPChrome)
	var drop []string
	if c.ReplaceMCPChrome {
		drop = change.MCPChrome
	}
	if change.edited, err = config.Edit(c.App.format, change.file.data, drop, map[string]config.Server{entryName: s}); err != nil {
		return change, c.App.leftAlone(err)
	}
	change.Diff = diff(string(change.file.data), string(change.edited))
	return change, nil
}

func diff(before, after string) string {
	var lines strings.Builder
	mark := func(sign, text string) {
		for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
			fmt.Fprintln(&lines, sign, strings.TrimRight(line, "\r\n"))
		}
	}
	for _, edit := range udiff.Lines(before, after) {
		mark("-", before[edit.Start:edit.End])
		mark("+", edit.New)
	}
	return lines.String()
}

// Write makes the change on the file as it is now, and returns the path of the backup, if there was something to keep.
func (c Connection) Write() (backup string, err error) {
	change, err := c.Plan()
	if err != nil {
		return "", err
	}
	notes, err := readList[note](c.Home.Connections())
	if err != nil {
		return "", err
	}
	// The note comes first, so that Disconnect knows of everything that may have been written.
	if n := (note{c.App.ID, c.App.Config}); !slices.Contains(notes, n) {
		if err := writeList(c.Home.Connections(), append(notes, n)); err != nil {
			return "", err
		}
	}
	if c.Token != "" {
		change.file.mode &= 0o700
	}
	return change.file.replace(change.edited, c.Home, c.App.ID)
}

func (a App) read() (configFile, map[string]any, error) {
	file, err := readConfig(a.Config)
	if err != nil {
		return file, nil, err
	}
	servers, err := config.Servers(a.format, file.data)
	return file, servers, err
}

func (a App) leftAlone(why error) error { return fmt.Errorf("%s was left as it is: %w", a.Config, why) }

// A note records one file that an entry was written to.
type note struct {
	App    string `json:"app"`
	Config string `json:"config"`
}

// A Connected is a client that this home has written an entry for, as its file stands now.
type Connected struct {
	App App
	// Command is empty if the entry is gone, or now serves another home.
	Command string
	// Token is set if it is in the file and not in the keyring.
	Token string
	// Fault says why the file cannot be read.
	Fault string
	// Client is the name of the client that the entry calls as. It is empty if Command is.
	Client string
}

// Connections lists the clients that this home has written an entry for.
func Connections(dir home.Dir) (all []Connected, err error) {
	notes, err := readList[note](dir.Connections())
	for _, n := range notes {
		app, unknown := FindApp(n.App)
		if unknown != nil {
			continue // a newer version wrote it
		}
		app.Config = n.Config
		c := Connected{App: app}
		_, servers, err := app.read()
		if err != nil {
			c.Fault = err.Error()
		}
		if s := config.ServerOf(servers[entryName]); slices.Contains(s.Args, string(dir)) {
			c.Command, c.Token = s.Command, s.Env[tokenVariable]
			if i := slices.Index(s.Args, "--client"); i >= 0 && i+1 < len(s.Args) {
				c.Client = s.Args[i+1]
			}
		}
		all = append(all, c)
	}
	return all, err
}

// EntriesOf lists the entries that call as a client with one of these names.
func EntriesOf(dir home.Dir, names ...string) ([]Connected, error) {
	all, err := Connections(dir)
	return slices.DeleteFunc(all, func(c Connected) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.EqualFold(name, c.Client) })
	}), err
}

// Disconnect takes the entry out of the client's file, which it backs up first.
func (c Connected) Disconnect(dir home.Dir) error {
	if c.Command != "" || c.Fault != "" {
		file, _, err := c.App.read()
		var edited []byte
		if err == nil {
			edited, err = config.Edit(c.App.format, file.data, []string{entryName}, nil)
		}
		if err == nil {
			_, err = file.replace(edited, dir, c.App.ID)
		}
		if err != nil {
			return c.App.leftAlone(err)
		}
	}
	notes, err := readList[note](dir.Connections())
	if err != nil {
		return err
	}
	return writeList(dir.Connections(), slices.DeleteFunc(notes, func(n note) bool { return n == note{c.App.ID, c.App.Config} }))
}
