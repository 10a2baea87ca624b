package read

import (
	"fmt"
	"reflect"
	"testing"
)

// Adding a method to the read handle should be a decision, since whatever it does needs only page.read.
func TestReadHandleOnlyReads(t *testing.T) {
	var methods []string
	for method := range reflect.TypeFor[*Page]().Methods() {
		methods = append(methods, method.Name)
	}
	if got := fmt.Sprint(methods); got != "[AwaitAny AwaitText Content Locate Outline Pause Print Remember Save Screenshot Table Tools]" {
		t.Errorf("the methods of Page are %s", got)
	}
}
