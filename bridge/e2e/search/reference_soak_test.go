//go:build soak

package search_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// The first run downloads the default model, which is too large for CI.
func TestMultilingualVectorsAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	checkAgainstReference(t, model.Multilingual())
}
