package approval

import "github.com/tabwarden/tabwarden/consent"

// AskDownload asks whether the browser may save the file that an address has answered with.
func (f FollowUp) AskDownload(address, fileName string) error {
	r := f.request
	r.Binding = address // and not the tab, since a retry comes in a new one
	r.SetWording(consent.Wording{
		Verb: consent.Say("verb.saveFile", "save a file"),
		Action: consent.Say("action.saveDownload", "Download the file {{.Name}}, which is what the address gives").
			With("Name", consent.Quote(fileName, 255)),
	})
	_, err := f.ask(r, consent.Need{Scope: consent.FilesDownload, Origin: consent.OriginOf(address)})
	return err
}
