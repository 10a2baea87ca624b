//go:build darwin && !cgo

package away

import (
	"context"
	"log/slog"
)

func listen(context.Context, func()) {
	slog.Warn("a screen lock will not end tasks, because this binary was built without cgo")
}
