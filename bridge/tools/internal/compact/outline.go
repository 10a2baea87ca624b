package compact

import (
	"regexp"
	"slices"
	"strings"
)

// lineForm matches a line of an outline, such as: - button "Save" [ref=ref_7] [disabled]
var lineForm = regexp.MustCompile(`^( *)- (\w+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[ref=ref_(\d+)\])?(.*)$`)

// containerRole matches the roles that only group other lines.
var containerRole = regexp.MustCompile(`^(article|banner|cell|complementary|contentinfo|figure|form|group|list|listitem|main` +
	`|navigation|region|row|rowgroup|search|separator|toolbar)$`)

// A line is a line of an outline, taken apart. One that has another form is all in rest.
type line struct {
	depth                 int
	role, name, ref, rest string
}

// Outline shortens an outline. A ref is written e7, a text is only its quoted words, and what says nothing new is left out.
func Outline(outline string) string {
	lines := withoutParagraphs(outline)
	// From the end, so that a container is known to be empty once all that was in it has gone.
	var kept []line
	for i, one := range slices.Backward(lines) {
		var before, after line
		if i > 0 {
			before = lines[i-1]
		}
		if len(kept) > 0 {
			after = kept[len(kept)-1]
		}
		if !one.repeats(before) && !one.repeats(after) && !one.isEmptyContainer(after) {
			kept = append(kept, one)
		}
	}
	texts := make([]string, 0, len(kept))
	for _, one := range slices.Backward(kept) {
		texts = append(texts, one.String())
	}
	return strings.Join(texts, "\n")
}

// withoutParagraphs parses an outline, and puts what is in a paragraph with no words of its own in that one's place.
func withoutParagraphs(outline string) (lines []line) {
	var dropped []int // the depths of the paragraphs around the present line
	for text := range strings.Lines(outline) {
		one := parseLine(strings.TrimSuffix(text, "\n"))
		dropped = slices.DeleteFunc(dropped, func(depth int) bool { return depth >= one.depth })
		if one.role == "paragraph" && one.name == "" && one.rest == "" {
			dropped = append(dropped, one.depth)
			continue
		}
		one.depth -= len(dropped)
		lines = append(lines, one)
	}
	return lines
}

func parseLine(text string) line {
	parts := lineForm.FindStringSubmatch(text)
	if parts == nil {
		return line{rest: text}
	}
	return line{depth: len(parts[1]) / 2, role: parts[2], name: parts[3], ref: parts[4], rest: parts[5]}
}

// repeats reports whether a line is a text that only spells the name of the element beside it or around it.
func (l line) repeats(neighbour line) bool {
	isLabel := l.role == "text" && neighbour.role != "text" && neighbour.role != "heading"
	return isLabel && l.name == neighbour.name && l.depth >= neighbour.depth
}

func (l line) isEmptyContainer(next line) bool {
	hasNoWords := l.name == "" || l.role == "row" && strings.Trim(l.name, `"| `) == ""
	return hasNoWords && l.rest == "" && next.depth <= l.depth && containerRole.MatchString(l.role)
}

func (l line) String() string {
	var parts []string
	if l.role != "text" {
		parts = append(parts, l.role)
	}
	parts = append(parts, l.name)
	if l.ref != "" {
		parts = append(parts, "e"+l.ref)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Repeat(" ", l.depth) + strings.Join(parts, " ") + l.rest
}
