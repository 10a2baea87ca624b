package convert

import (
	"fmt"
	"io"
	"os"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// ImportFile is [Import] for a path. It reads no more of a file than it takes to refuse it.
func ImportFile(path string) ([]Imported, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, flow.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	imported, err := Import(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return imported, nil
}
