package flow

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

func TestChoose(t *testing.T) {
	type matches = []locator.Match
	var (
		role, near   = locator.Locator{By: locator.Role, Role: "button", Value: "Save"}, locator.Locator{By: locator.Role, Role: "button", Value: "Save", Near: "Ann"}
		testID, text = locator.Locator{By: locator.TestID, Value: "save"}, locator.Locator{By: locator.Text, Value: "Save"}
		id, place    = locator.Locator{By: locator.CSS, Value: "#save"}, locator.Locator{By: locator.CSS, Value: "button:nth-child(2)"}
		save, twin   = locator.Match{Key: "save", Role: "button", Name: "Save"}, locator.Match{Key: "twin", Role: "button", Name: "Save"}
		other, link  = locator.Match{Key: "other", Role: "button", Name: "Delete"}, locator.Match{Key: "link", Role: "link", Name: "Help"}
	)
	for name, c := range map[string]struct {
		target locator.Target
		found  []matches
		want   locator.Choice
	}{
		"nothing is found":                      {locator.Target{role, id}, []matches{nil, nil}, locator.Choice{}},
		"a name outranks an id":                 {locator.Target{id, role}, []matches{{other}, {save}}, locator.Choice{Key: "save", By: 1}},
		"a whole text outranks an id":           {locator.Target{id, text}, []matches{{other}, {save}}, locator.Choice{Key: "save", By: 1}},
		"a name and a test id disagree":         {locator.Target{role, testID}, []matches{{save}, {other}}, locator.Choice{Ambiguous: true}},
		"an id tells twins apart":               {locator.Target{role, id}, []matches{{twin, save}, {save}}, locator.Choice{Key: "save", By: 1}},
		"a place does not":                      {locator.Target{role, place}, []matches{{twin, save}, {twin}}, locator.Choice{Ambiguous: true}},
		"an id outside the twins is not taken":  {locator.Target{role, id}, []matches{{twin, save}, {other}}, locator.Choice{Ambiguous: true}},
		"an id on another kind is not taken":    {locator.Target{role, id}, []matches{nil, {{Key: "box", Role: "checkbox"}}}, locator.Choice{}},
		"a button may have become a link":       {locator.Target{role, id}, []matches{nil, {link}}, locator.Choice{Key: "link", By: 1}},
		"a place does not stand in for a name":  {locator.Target{role, place}, []matches{nil, {other}}, locator.Choice{}},
		"a place serves where there is no name": {locator.Target{id, place}, []matches{nil, {save}}, locator.Choice{Key: "save", By: 1}},
		"the twin of a row that is gone":        {locator.Target{near, id}, []matches{nil, {twin}}, locator.Choice{}},
	} {
		if got := c.target.Choose(c.found); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestChooseNeverPicksOneOfSeveral(t *testing.T) {
	elements := []locator.Match{{Key: "a", Role: "button", Name: "Save"}, {Key: "b", Role: "button", Name: "Save"}, {Key: "c", Role: "link", Name: "Help"}}
	rapid.Check(t, func(t *rapid.T) {
		var target locator.Target
		var found, reversed [][]locator.Match
		for range rapid.IntRange(1, 4).Draw(t, "locators") {
			target = append(target, locator.Locator{By: rapid.SampledFrom(locator.Ways()).Draw(t, "by"), Value: rapid.SampledFrom([]string{"Save", "a:first-child"}).Draw(t, "value")})
			matches := rapid.SliceOfDistinct(rapid.SampledFrom(elements), rapid.ID).Draw(t, "matches")
			found, reversed = append(found, matches), append(reversed, slices.Clone(matches))
			slices.Reverse(reversed[len(reversed)-1])
		}
		choice := target.Choose(found)
		if choice.Key != "" && (choice.Ambiguous || len(found[choice.By]) != 1 || found[choice.By][0].Key != choice.Key) {
			t.Fatalf("no locator finds %+v alone", choice)
		} else if other := target.Choose(reversed); other != choice {
			t.Fatalf("the order in the page turns %+v into %+v", choice, other)
		}
	})
}
