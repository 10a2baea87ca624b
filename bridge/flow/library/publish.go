package library

import (
	"fmt"
	"reflect"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// SaveDraft is [Library.Save], except that agents keep the version of a published flow that they have, until it is
// published again. So does its slug, which is the name that they know it by.
func (l *Library) SaveDraft(id string, edited *flow.Flow) (store.Flow, error) {
	return l.change(id, func(f *store.Flow) error {
		if !f.Published {
			return l.addVersion(f, edited)
		}
		published, err := l.GetPublished(f.ID)
		if err != nil {
			return err
		}
		draft := *edited
		draft.Slug = f.Slug
		if err := l.addVersion(f, &draft); err != nil {
			return err
		}
		f.PublishedVersion = published.Version
		if reflect.DeepEqual(f.Flow, published.Flow) {
			f.PublishedVersion = 0
		}
		return nil
	})
}

// Publish offers the latest version of a flow to agents as a tool, or withdraws the flow.
func (l *Library) Publish(id string, publish bool) (store.Flow, error) {
	return l.change(id, func(f *store.Flow) error {
		f.Published = publish
		f.PublishedVersion = 0
		return nil
	})
}

// PublishVersion offers one version of a flow to agents. The later ones stay drafts.
func (l *Library) PublishVersion(id string, version int) (store.Flow, error) {
	return l.change(id, func(f *store.Flow) error {
		f.Published = true
		f.PublishedVersion = 0
		if version != f.Version {
			f.PublishedVersion = version
		}
		_, err := l.Version(f.ID, version)
		return err
	})
}

// Version returns a flow as it was saved as one version.
func (l *Library) Version(id string, version int) (*flow.Flow, error) {
	saved, found, err := l.config.Store.FlowVersion(id, version)
	if err == nil && !found {
		err = fmt.Errorf("version %d of the flow is no longer kept", version)
	}
	return saved.Flow, err
}

// UsesSecret reports whether a name is that of a secret variable, in a flow or in the version that agents have of it.
func (l *Library) UsesSecret(f store.Flow, name string) bool {
	return hasSecretVariable(f.Flow, name) || l.isPublishedSecret(f.ID, name)
}

// isPublishedSecret reports whether agents are on an earlier version of a flow, which has a secret of that name.
func (l *Library) isPublishedSecret(id, name string) bool {
	published, err := l.GetPublished(id)
	return err == nil && published.PublishedVersion != 0 && hasSecretVariable(published.Flow, name)
}

func hasSecretVariable(f *flow.Flow, name string) bool {
	v := f.Variable(name)
	return v != nil && v.Secret
}
