package library

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func open(t testing.TB, c Config) *Library {
	keyring.MockInit()
	c.Store = must(store.Open(filepath.Join(t.TempDir(), "db")))
	t.Cleanup(func() { _ = c.Store.Close() })
	return New(c)
}

func sample(name string) *flow.Flow {
	return &flow.Flow{Name: name, Variables: []flow.Variable{{Name: "pw", Secret: true}}, Steps: []flow.Step{{Kind: flow.Navigate, URL: "https://a.test/"}}}
}

func TestVersionsSlugsAndUndo(t *testing.T) {
	var announced int
	l := open(t, Config{Changed: func(tools bool) { announced += map[bool]int{true: 1}[tools] }})
	first, second := must(l.Create(sample("Báo cáo"))), must(l.Create(sample("Báo cáo")))
	expect(t, "slugs", []string{first.Slug, second.Slug}, "[bao-cao bao-cao-2]")
	second.Slug = first.Slug
	_, err := l.Save(second.ID, second.Flow)
	expect(t, "a taken slug", err, "another flow has the slug “bao-cao”")

	expect(t, "saving no change", must(l.Save(first.ID, first.Flow)).Version, "1")
	expect(t, "announcements of drafts", announced, "0")
	must(l.Publish(first.ID, true))
	first.Description = "new"
	must(l.Save(first.ID, first.Flow))
	versions := must(l.Versions(first.ID))
	expect(t, "versions", []any{len(versions), versions[0].Description, versions[1].Description, announced}, "[2 new  2]")

	expect(t, "deleting", l.Delete(first.Slug), "<nil>")
	expect(t, "published", len(must(l.Published())), "0")
	must(l.Create(sample("Bao cao")))
	expect(t, "tidying", l.Tidy(), "<nil>")
	back := must(l.Restore(first.ID))
	expect(t, "restored", []any{back.Slug, must(l.Get(back.Slug)).Published, len(must(l.Versions(first.ID)))}, "[bao-cao-3 true 2]")
}

func TestAddTakesAllOrNone(t *testing.T) {
	l := open(t, Config{})
	_, err := l.Add(true, convert.Imported{Flow: sample("good")}, convert.Imported{Flow: sample("")})
	expect(t, "result", []any{err, len(must(l.List()))}, "[the flow has no name 0]")
}

func TestSecretComesFromTheKeyringOrTheUser(t *testing.T) {
	var answers []error
	l := open(t, Config{AskSecret: func(context.Context, SecretRequest) (string, bool, error) {
		err := answers[0]
		answers = answers[1:]
		return "typed", true, err
	}})
	f := must(l.Add(false, convert.Imported{Flow: sample("x"), Secrets: map[string]string{"pw": "recorded"}}))[0]
	get := func() string {
		value, err := must(l.secretSource(f, consent.CommandLine(), f.Variables))(t.Context(), f.Variables[0], nil)
		return value + string(fault.CodeOf(err))
	}
	expect(t, "kept", get(), "recorded")
	l.ForgetSecrets(f.ID)
	answers = []error{errors.New("cancelled"), nil}
	expect(t, "refused, typed, remembered", []string{get(), get(), get()}, "[denied typed typed]")
}

// BenchmarkPublished is what tools/list costs as the flows grow.
func BenchmarkPublished(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			l, all := open(b, Config{}), make([]convert.Imported, n)
			for i := range all {
				all[i].Flow = sample(fmt.Sprint("flow ", i))
			}
			must(l.Add(true, all...))
			for b.Loop() {
				for _, f := range must(l.Published()) {
					f.Schema()
				}
			}
		})
	}
}
