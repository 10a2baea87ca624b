package read

// Print returns the tab's page as a PDF, and counts the frames that are blank in it because the client may not read them.
// Secret fields are blank too.
func (p *Page) Print() (pdf []byte, hiddenFrames int, err error) {
	printed, err := p.top.Print(p.pass, p.reveal)
	return printed.PDF, printed.HiddenFrames, err
}
