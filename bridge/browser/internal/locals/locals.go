// Package locals lets a feature keep its own state on a tab, a document or a task, which then
// need not know the feature.
package locals

import (
	"reflect"
	"sync"
)

// A Set holds at most one value of each type. Its zero value is empty and ready to use.
type Set struct {
	mu     sync.Mutex
	values map[reflect.Type]any
}

// Get returns the set's T, which starts as the zero value. A T that several goroutines use needs a lock of its own.
func Get[T any](set *Set) *T {
	return GetOrCreate(set, func() *T { return new(T) })
}

// GetOrCreate is [Get] for a T that needs setting up. Create runs once, and must not use the same set.
func GetOrCreate[T any](set *Set, create func() *T) *T {
	set.mu.Lock()
	defer set.mu.Unlock()
	key := reflect.TypeFor[T]()
	if value, exists := set.values[key].(*T); exists {
		return value
	}
	if set.values == nil {
		set.values = map[reflect.Type]any{}
	}
	value := create()
	set.values[key] = value
	return value
}
