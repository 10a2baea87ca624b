package devtools

import (
	"os"
	"regexp"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestVocabularyWordsEveryHint(t *testing.T) {
	source, err := os.ReadFile("../../fault/hint.go")
	declared := regexp.MustCompile(`Hint = "(\w+)"`).FindAllSubmatch(source, -1)
	if err != nil || len(declared) == 0 {
		t.Fatalf("found no hints (%v)", err)
	}
	foreign := regexp.MustCompile(`chrome_|get_windows_and_tabs|timeoutMs|\brefs?\b`)
	for _, match := range declared {
		hint := fault.Hint(match[1])
		if words := Vocabulary()[hint]; words == "" || foreign.MatchString(words) {
			t.Errorf("the hint %s, which is %q for Tabwarden's own tools, is %q", match[1], hint, words)
		}
	}
}
