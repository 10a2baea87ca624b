package outline

import (
	"strconv"
	"strings"
)

// ReplaceFrames fills the places that the page scripts leave for frames in a page's text or HTML.
// Each is the id of the frame's element between two NULs.
func ReplaceFrames(text string, contentOf func(ownerID int) string) string {
	parts := strings.Split(text, "\x00")
	for i := 1; i < len(parts); i += 2 {
		ownerID, _ := strconv.Atoi(parts[i])
		parts[i] = contentOf(ownerID)
	}
	return strings.Join(parts, "")
}
