package store

import (
	"encoding/json"

	"github.com/tabwarden/tabwarden/consent"
)

// wordedDetailMax is the longest detail whose message is stored. A longer one is mostly code, which would be stored twice.
const wordedDetailMax = 16 << 10

// worthStoring returns the message if it reads as english and has a phrase in it. Otherwise the English alone will do.
// So a message never brings a text into the database that its English column lacks.
func worthStoring(message consent.Message, english string) consent.Message {
	if message.Translatable() && message.String() == english {
		return message
	}
	return consent.Message{}
}

// entryWording returns the messages that are stored with an entry.
func entryWording(e consent.Entry) consent.EntryWording {
	wording := consent.EntryWording{
		Client:  worthStoring(e.Wording.Client, e.Client),
		Browser: worthStoring(e.Wording.Browser, e.Browser),
		Action:  worthStoring(e.Wording.Action, e.Action),
		Basis:   worthStoring(e.Wording.Basis, e.Basis),
	}
	if len(e.Detail) <= wordedDetailMax {
		wording.Detail = worthStoring(e.Wording.Detail, e.Detail)
	}
	return wording
}

// encodeWording returns the text of a wording column.
func encodeWording[T comparable](wording T) (string, error) {
	var none T
	if wording == none {
		return "", nil
	}
	encoded, err := json.Marshal(wording)
	return string(encoded), err
}

// wordingColumn scans a wording column. One that cannot be read counts as empty, since the row still has its English.
type wordingColumn[T any] struct{ into *T }

func (c wordingColumn[T]) Scan(value any) error {
	var wording T
	if text, _ := value.(string); text != "" && json.Unmarshal([]byte(text), &wording) == nil {
		*c.into = wording
	}
	return nil
}
