package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A SecretRequest asks the user for a secret of a run that they have approved. Its texts are fit to be shown.
type SecretRequest struct {
	Client, Flow, Label string
	// Sites are the origins that the value goes to.
	Sites []string
	// ClientWording is Client as a message.
	ClientWording consent.Message
}

func secretName(id, variable string) string { return id + " " + variable }

// SetSecret keeps the value of a secret variable in the keyring. With an empty one, it is asked for at each run again.
func (l *Library) SetSecret(id, variable, value string) error {
	if value == "" {
		return secret.Delete(secretName(id, variable))
	}
	return secret.Set(secretName(id, variable), value)
}

// HasSecret reports whether the keyring holds a value for a variable.
func (l *Library) HasSecret(id, variable string) bool {
	_, err := secret.Get(secretName(id, variable))
	return err == nil
}

// RenameSecrets moves what the keyring holds for some variables to their new names. The map gives the old name for each new one.
// The secrets of the version that agents have stay as they are.
func (l *Library) RenameSecrets(id string, was map[string]string) (err error) {
	values := map[string]string{}
	for name, old := range was {
		if value, err := secret.Get(secretName(id, old)); err == nil && name != old {
			values[name] = value
			if _, reused := values[old]; !reused {
				values[old] = ""
			}
		}
	}
	for name, value := range values {
		if !l.isPublishedSecret(id, name) {
			err = errors.Join(err, l.SetSecret(id, name, value))
		} else if kept, _ := secret.Get(secretName(id, name)); value != "" && value != kept {
			err = errors.Join(err, fmt.Errorf("the published version has another secret called %s, whose value was kept; "+
				"set this one's after you publish", consent.Quote(name, 64)))
		}
	}
	return err
}

// ForgetSecrets takes out of the keyring what it holds for any version of a flow.
func (l *Library) ForgetSecrets(id string) {
	versions, _ := l.Versions(id)
	names := map[string]bool{}
	for _, version := range versions {
		for _, v := range version.Variables {
			names[v.Name] = names[v.Name] || v.Secret
		}
	}
	for name, isSecret := range names {
		if isSecret {
			_ = l.SetSecret(id, name, "") // with no keyring there is nothing to forget
		}
	}
}

// forgetValues undoes keepSecrets, for a flow that could not be stored.
func (l *Library) forgetValues(id string, values map[string]string) {
	for name := range values {
		if l.SetSecret(id, name, "") != nil { // there is no keyring, which takes seconds to tell
			return
		}
	}
}

// keepSecrets puts a new flow's secrets into the keyring, and says what became of each.
func keepSecrets(f store.Flow, values map[string]string) (notes []string) {
	var err error
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err == nil { // a keyring that is missing takes seconds to say so
			err = secret.Set(secretName(f.ID, name), values[name])
		}
		if err != nil {
			notes = append(notes, fmt.Sprintf("The value of the secret %s was not kept, since the keyring is locked or missing. It must be given at each run.", consent.Quote(name, 64)))
		} else {
			notes = append(notes, fmt.Sprintf("The value of the secret %s is in your keyring, not in the flow.", consent.Quote(name, 64)))
		}
	}
	return notes
}

// secretSource gives a run its secrets: from the keyring, or else from the user. If neither can, it says so before the user is asked about the plan.
func (l *Library) secretSource(f store.Flow, client consent.Client, missing []flow.Variable) (func(context.Context, flow.Variable, []string) (string, error), error) {
	for _, v := range missing {
		if l.config.AskSecret == nil && !l.HasSecret(f.ID, v.Name) {
			return nil, fault.New(fault.BadArgument, `the secret %s is not in the keyring, and there is no window to ask for it. Pass it, or have the user run "tabwarden flow secret %s %s".`,
				consent.Quote(v.Name, 64), f.Slug, consent.Plain(v.Name, 64))
		}
	}
	return func(ctx context.Context, v flow.Variable, sites []string) (string, error) {
		value, err := secret.Get(secretName(f.ID, v.Name))
		if err == nil || l.config.AskSecret == nil {
			return value, err
		}
		ctx, cancel := context.WithTimeout(ctx, consent.PromptLife)
		defer cancel()
		value, remember, err := l.config.AskSecret(ctx, SecretRequest{
			Client: client.Label(), ClientWording: client.Wording(),
			Flow: consent.Plain(f.Name, 100), Label: consent.Plain(v.Title(), 100), Sites: sites,
		})
		if err != nil {
			withheld := fault.New(fault.Denied, "the user did not give the secret %s, so no step was done.", consent.Quote(v.Name, 64))
			return "", fault.Advise(withheld, "Ask them what to do.")
		} else if remember {
			if err := l.SetSecret(f.ID, v.Name, value); err != nil {
				slog.Warn("cannot keep a flow's secret", "error", err)
			}
		}
		return value, nil
	}, nil
}
