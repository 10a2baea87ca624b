package policy

import (
	"maps"

	"golang.org/x/sys/windows/registry"
)

// read merges the user's policies with the machine's, which come first.
func read(where place) values {
	all := values{}
	for _, root := range []registry.Key{registry.CURRENT_USER, registry.LOCAL_MACHINE} {
		maps.Copy(all, readKey(root, `Software\Policies\`+where.key))
	}
	return all
}

// readKey returns the values of a key, and its subkeys as maps.
func readKey(parent registry.Key, path string) map[string]any {
	key, err := registry.OpenKey(parent, path, registry.READ)
	if err != nil {
		return nil
	}
	defer key.Close()
	entries := map[string]any{}
	names, _ := key.ReadValueNames(0)
	for _, name := range names {
		if text, _, err := key.GetStringValue(name); err == nil {
			entries[name] = text
		} else if number, _, err := key.GetIntegerValue(name); err == nil {
			entries[name] = number
		}
	}
	subkeys, _ := key.ReadSubKeyNames(0)
	for _, name := range subkeys {
		entries[name] = readKey(key, name)
	}
	return entries
}
