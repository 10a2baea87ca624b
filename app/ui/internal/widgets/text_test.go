package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"
)

func TestWrappingLosesNothingAndFits(t *testing.T) {
	test.NewTempApp(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("iW. яế")), 0, 300, -1).Draw(t, "text")
		width := float32(rapid.IntRange(40, 600).Draw(t, "width"))
		var drawn string
		for _, line := range wrap([]Span{{Text: text}}, bodySize, width, 0) {
			for _, s := range line {
				drawn += s.Text
				if got := fyne.MeasureText(s.Text, bodySize, s.Style).Width; got > width+2 {
					t.Fatalf("%q is %v wide", s.Text, got)
				}
			}
		}
		if strings.ReplaceAll(drawn, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("drew %q", drawn)
		}
	})
}

func TestAListingHoldsAllItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a \t\n漢я"))).Draw(t, "text")
		l := NewListing(text, 5)
		var rows string
		for i := range l.Rows() {
			if rows += l.row(i); len([]rune(strings.TrimSuffix(l.row(i), "\n"))) > 5 {
				t.Fatalf("the row %q is too long", l.row(i))
			}
		}
		if rows != text {
			t.Fatalf("the rows are %q", rows)
		}
	})
}

func TestAListingBreaksAfterASpaceAndMarksTheRest(t *testing.T) {
	l := NewListing("1. Click the button\n2. Wait", 16)
	if l.Rows() != 3 || l.row(1) != "button\n" || !l.continues(1) || l.continues(2) {
		t.Errorf("the rows begin at %v", l.starts)
	}
}
