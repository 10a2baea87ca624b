//go:build ci || !darwin

package desktop

// Handle does nothing. Only macOS sends a running app such requests: other systems start a second process, or end this one.
func (Requests) Handle() {}
