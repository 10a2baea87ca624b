package config

import "encoding/json"

// OpenCode returns the format of OpenCode, which is JSON with entries of another shape.
func OpenCode() Format { return openCode{"mcp"} }

type openCode struct{ JSON }

type openCodeServer struct {
	Type string `json:"type"`
	// Command holds the program and then its arguments.
	Command     []string          `json:"command"`
	Environment map[string]string `json:"environment,omitempty"`
}

func (o openCode) add(text, name string, s Server) (string, error) {
	return o.addEntry(text, name, openCodeServer{s.Type, append([]string{s.Command}, s.Args...), s.Env})
}

// ServerOf reads an entry that [Servers] gave, in either shape. It is empty if the entry is not that of a stdio server.
func ServerOf(entry any) Server {
	encoded, _ := json.Marshal(entry) // it was decoded from a file
	var usual Server
	if json.Unmarshal(encoded, &usual) == nil {
		return usual
	}
	var other openCodeServer
	if json.Unmarshal(encoded, &other) != nil || len(other.Command) == 0 {
		return Server{}
	}
	return Server{Type: other.Type, Command: other.Command[0], Args: other.Command[1:], Env: other.Environment}
}
