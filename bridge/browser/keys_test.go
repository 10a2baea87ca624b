package browser

import (
	"fmt"
	"reflect"
	"testing"
)

func TestParseKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"Enter": "[Enter]", "Ctrl+A, Delete": "[Ctrl+A Delete]", "cmd+shift+z": "[Meta+Shift+Z]", "Backspace Enter": "[Backspace Enter]", "a, b": "[a b]",
		"Ctrl++": "[Ctrl++]", "Ctrl+,": "[Ctrl+,]", ",": "[,]", " ": "[Space]", "1,5": "[1 , 5]", "a b": "[a Space b]", "Hi, Al": "[H i , Space A l]",
		"Help": "[H e l p]", "2+2": "[2 + 2]", "Я\n": "[Я Enter]", "Ctrl+Nothing": "error", "a\x00": "error",
	} {
		strokes, err := ParseKeys(keys)
		got := fmt.Sprint(strokes)
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", keys, got, want)
		}
	}
}

// Adding a method to the read handle should be a decision, since whatever it does needs only page.read.
func TestReadHandleOnlyReads(t *testing.T) {
	var methods []string
	for method := range reflect.TypeFor[*Page]().Methods() {
		methods = append(methods, method.Name)
	}
	if got := fmt.Sprint(methods); got != "[AwaitAny AwaitText Content Locate Outline Pause Save Screenshot]" {
		t.Errorf("the methods of Page are %s", got)
	}
}
