package driver

import (
	"context"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

// A fieldKey names an element among all the documents of a tab.
type fieldKey struct {
	document int64
	id       int
}

// findSecretFields returns where, in the viewport, the fields lie whose values an outline hides and a picture would show.
func findSecretFields(ctx context.Context, top *Document, allowed OriginFilter) (map[fieldKey]geometry.Box, error) {
	documents := []*Document{top}
	if frameless, _ := top.Tab.frames.knownFrameless(); !frameless {
		var err error
		documents, err = top.WithFrames(ctx, allowed)
		if err != nil {
			return nil, err
		}
	}
	boxes := map[fieldKey]geometry.Box{}
	for _, d := range documents {
		err := addSecretFields(ctx, d, boxes)
		frameWentAway := d != top && errors.Is(err, ErrReplaced)
		if err != nil && !frameWentAway {
			return nil, err
		}
	}
	return boxes, nil
}

func addSecretFields(ctx context.Context, d *Document, boxes map[fieldKey]geometry.Box) error {
	byID, err := run[map[int]geometry.Box](ctx, d, WorkTimeout, "secretBoxes", nil)
	if err != nil {
		return err
	}
	for id, box := range byID {
		boxes[fieldKey{d.Serial, id}], err = boxInTab(ctx, d, box)
		if err != nil {
			return err
		}
	}
	return nil
}
