package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// barWidth is how many characters a full progress bar has.
const barWidth = 30

// A progressBar shows how a run over rows goes.
type progressBar struct {
	out io.Writer
	// redraws is set at a terminal. Elsewhere each row gets a line.
	redraws bool
	begun   bool
	// drawn is the length of the bar's line on the screen.
	drawn int
}

func (b *progressBar) show(status library.RowsStatus) {
	b.begun = true
	if b.redraws {
		fmt.Fprintf(b.out, "\r%*s\r", b.drawn, "")
	}
	if row := status.Last; row != nil && (!b.redraws || row.State != store.RowDone) {
		line := fmt.Sprintf("%d of %d: row %d %s. %s", status.Finished, status.Due, row.Number, row.State, row.Error)
		fmt.Fprintln(b.out, strings.TrimSpace(line))
	}
	if !b.redraws {
		return
	}
	filled := barWidth * status.Finished / max(status.Due, 1)
	line := fmt.Sprintf("[%-*s] %d of %d rows", barWidth, strings.Repeat("#", filled), status.Finished, status.Due)
	if status.Failed > 0 {
		line += fmt.Sprintf(", %d not done", status.Failed)
	}
	b.drawn, _ = io.WriteString(b.out, line)
}

// end leaves the bar on the screen.
func (b *progressBar) end() {
	if b.drawn > 0 {
		fmt.Fprintln(b.out)
	}
}
