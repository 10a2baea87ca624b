package read

import "github.com/tabwarden/tabwarden/bridge/browser/internal/pdf"

// Print returns the tab's page as a PDF, and counts the frames that are blank in it because the client may not read them.
// Secret fields are blank too. A tab that shows a PDF gives that file as it is.
func (p *Page) Print() (file []byte, hiddenFrames int, err error) {
	if pdf.IsShown(p.top) {
		file, err = pdf.File(p.pass, p.top)
		return file, 0, err
	}
	printed, err := p.top.Print(p.pass, p.reveal)
	return printed.PDF, printed.HiddenFrames, err
}
