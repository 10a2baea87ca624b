package convert

import (
	"bytes"
	classic "encoding/json"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

type ownFile struct {
	Version int `json:"tabwardenFlow"`
	flow.Flow
}

// Export writes a flow in Tabwarden's own format.
func Export(f *flow.Flow) []byte {
	file := ownFile{f.Format(), *f}
	if file.Steps == nil {
		file.Steps = []flow.Step{}
	}
	return indented(file)
}

func indented(value any) []byte {
	var out bytes.Buffer
	encoder := classic.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // a default that is not data
	}
	return out.Bytes()
}

func readOwn(e entry) (Imported, error) {
	var file ownFile
	switch err := e.Own.decode(&file.Version); {
	case err != nil || file.Version < 1:
		return Imported{}, e.Own.fail(errors.New("“tabwardenFlow” must be the number of the format's version, such as 1"))
	case file.Version > flow.NewestFormat:
		return Imported{}, e.Own.fail(fmt.Errorf("the file has version %d of the format, and this Tabwarden reads version %d; update Tabwarden", file.Version, flow.NewestFormat))
	}
	err := e.decode(&file, json.RejectUnknownMembers(true))
	return Imported{Flow: &file.Flow, Format: "Tabwarden"}, err
}
