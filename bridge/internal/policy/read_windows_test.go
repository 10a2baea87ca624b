package policy

import (
	"errors"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestReadingTheRegistry(t *testing.T) {
	const path = `Software\TabwardenPolicyTest` // outside Policies, where it could reach a browser
	create := func(path string) registry.Key {
		key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = key.Close()
			_ = registry.DeleteKey(registry.CURRENT_USER, path)
		})
		return key
	}
	top := create(path)
	err := errors.Join(
		top.SetDWordValue("RemoteDebuggingAllowed", 0),
		top.SetStringValue("ExtensionSettings", `{"*": {"runtime_blocked_hosts": ["*://bank.test"]}}`),
		create(path+`\ExtensionInstallBlocklist`).SetStringValue("1", "*"),
	)
	if err != nil {
		t.Fatal(err)
	}
	const want = "extension[ExtensionInstallBlocklist] attach[ExtensionSettings (runtime_blocked_hosts)] port[RemoteDebuggingAllowed]"
	if got := summary(judge(readKey(registry.CURRENT_USER, path))); got != want {
		t.Errorf("got %q", got)
	}
}
