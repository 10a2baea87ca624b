package setup

import (
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const runKey = `Software\Microsoft\Windows\CurrentVersion\Run`

func withRunKey(use func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return use(key)
}

func addLoginItem(name string, command []string) error {
	return withRunKey(func(key registry.Key) error { return key.SetStringValue(name, windows.ComposeCommandLine(command)) })
}

func hasLoginItem(name string) bool {
	return withRunKey(func(key registry.Key) error {
		_, _, err := key.GetStringValue(name)
		return err
	}) == nil
}

func removeLoginItem(name string) error {
	if !hasLoginItem(name) {
		return nil
	}
	return withRunKey(func(key registry.Key) error { return key.DeleteValue(name) })
}
