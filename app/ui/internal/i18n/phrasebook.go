package i18n

import (
	"regexp"
	"strings"
)

var placeholder = regexp.MustCompile(`\{\{.*?\}\}`)

// Phrasebook lets a search of the log find entries by the words in which the user reads them.
type Phrasebook struct{}

// IDsWith returns the ids of the phrases whose translation contains a word, in any letter case.
func (Phrasebook) IDsWith(word string) (ids []string) {
	t := current.Load()
	if t == nil {
		return nil
	}
	word = strings.ToLower(word)
	for _, phrase := range t.phrases {
		forms := strings.Join([]string{phrase.One, phrase.Few, phrase.Many, phrase.Other}, "\n")
		if strings.Contains(strings.ToLower(placeholder.ReplaceAllString(forms, "\n")), word) {
			ids = append(ids, phrase.ID)
		}
	}
	return ids
}
