package document

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func TestDeeplyNestedXMLIsRefused(t *testing.T) {
	for depth, wantRead := range map[int]bool{maxNesting / 2: true, 2 * maxNesting: false} {
		body := strings.Repeat("<a>", depth) + "<w:p><w:r><w:t>Tea</w:t></w:r></w:p>" + strings.Repeat("</a>", depth)
		_, err := Read(t.Context(), "deep.docx", documenttest.Zip(documenttest.WordParts(body)))
		if wasRead := err == nil; wasRead != wantRead {
			t.Errorf("%d levels give %v", depth, err)
		}
	}
}
