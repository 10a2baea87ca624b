package convert

import "github.com/tabwarden/tabwarden/bridge/flow"

// ExportRecorder writes a flow for Chrome DevTools Recorder. The notes name all that the file leaves out.
func ExportRecorder(f *flow.Flow) (data []byte, notes []string) {
	for number := range f.All() {
		notes = append(notes, "Step "+number+" was left out.")
	}
	return indented(map[string]any{"title": f.Name, "steps": []any{}}), notes
}
