package cli

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func TestRepeatIsOfferedWithItsLimit(t *testing.T) {
	const words = "Allow deleting here up to 20 times in this task"
	p := consent.Prompt{
		Effect:  consent.EffectDelete,
		Choices: []consent.Answer{consent.Deny, consent.Once, consent.Repeat},
		Wording: consent.PromptWording{Repeat: consent.Verbatim(words)},
	}
	if text := promptText(p); !strings.Contains(text, "repeat  "+words) {
		t.Errorf("the terminal shows %s", text)
	}
	if answer, _, understood := readAnswer(p, "repeat"); answer != consent.Repeat || !understood {
		t.Errorf("the word is read as %q", answer)
	}
	var line strings.Builder
	_, _ = newJSONPrompter(strings.NewReader(""), &line).Ask(t.Context(), p)
	if !strings.Contains(line.String(), `"effect":"delete","repeatLimit":20`) {
		t.Errorf("the JSON prompt is %s", line.String())
	}
}
