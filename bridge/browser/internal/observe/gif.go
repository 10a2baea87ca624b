package observe

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

var errNoGIF = fault.New(fault.NotFound, "this task has no GIF. Start one with the action start or auto_start.")

// StartGIF begins a GIF of a tab, in place of the task's earlier one.
func StartGIF(ctx context.Context, call *approval.Call, where task.Where, options GIFOptions) (GIFStatus, error) {
	var status GIFStatus
	reading := read.Reading{Sentence: consent.Say("action.recordGIF", "Record a GIF of {{.Subject}}")}
	err := read.Read(ctx, call, where, reading, files.Destination{}, func(page *read.Page) error {
		recording := &gifRecording{options: options, lease: read.Lease(page)}
		if err := recording.addFrame(""); err != nil {
			recording.lease.End()
			return err
		}
		replaceGIF(call, recording)
		if !recording.followsActions() {
			go recording.recordAtIntervals()
		}
		status = recording.status()
		return nil
	})
	return status, err
}

// DiscardGIF stops and forgets the task's GIF.
func DiscardGIF(call *approval.Call) { replaceGIF(call, nil) }

func replaceGIF(call *approval.Call, recording *gifRecording) {
	if old := latestOf[gifRecording](call).Swap(recording); old != nil {
		old.lease.End()
	}
}

// StatusOfGIF describes the task's GIF. It asks nothing of the browser.
func StatusOfGIF(call *approval.Call) GIFStatus {
	if recording := latestOf[gifRecording](call).Load(); recording != nil {
		return recording.status()
	}
	return GIFStatus{}
}

// FilmActions is an [approval.Listener] that adds a frame after each action, to a GIF that
// follows the actions in its tab.
func FilmActions(event approval.Event) {
	if event.Stage != approval.InputSent {
		return
	}
	recording := task.Local[latest[gifRecording]](event.Session).Load()
	if recording == nil || !recording.followsActions() || recording.lease.Tab != event.Tab {
		return
	}
	if driver.Pause(recording.lease.Pass, recording.options.AfterAction) == nil {
		_ = recording.addFrame("")
	}
}

// AddGIFFrame adds a frame now, with a caption if one is given.
func AddGIFFrame(ctx context.Context, call *approval.Call, caption string) (GIFStatus, error) {
	recording := latestOf[gifRecording](call).Load()
	if recording == nil || recording.lease.Ended() {
		return GIFStatus{}, errNoGIF
	}
	description := approval.Description{
		Verb:     approval.VerbRead,
		Sentence: consent.Say("action.addGIFFrame", "Add a frame to the GIF of this site"),
	}
	a := approval.UnderLease(description, recording.lease, consent.PageRead)
	return approval.Get(ctx, call, a, func(driver.Pass) (GIFStatus, error) {
		err := recording.addFrame(consent.Plain(caption, 100))
		return recording.status(), err
	})
}

// SaveGIF stops the task's GIF and saves it. Name may be empty.
func SaveGIF(ctx context.Context, call *approval.Call, name string, to files.Destination) (GIFStatus, error) {
	recording := latestOf[gifRecording](call).Load()
	if recording == nil {
		return GIFStatus{}, errNoGIF
	}
	recording.lease.End() // or it would go on for as long as the user takes
	description := approval.Description{
		Verb:     consent.Say("verb.saveFile", "save a file"),
		Sentence: consent.Say("action.finishGIF", "Finish the GIF of this site"),
	}
	a := approval.UnderLease(description, recording.lease, consent.PageRead)
	path, err := to.PlanSave(&a, recording.fileName(name))
	if err != nil {
		return GIFStatus{}, err
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (GIFStatus, error) {
		encoded, status := recording.finish()
		status.FullPath = path
		return status, files.Save(pass, path, encoded)
	})
}

// UploadGIF stops the task's GIF and gives it to an element.
func UploadGIF(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, name string,
) (GIFStatus, error) {
	recording := latestOf[gifRecording](call).Load()
	if recording == nil {
		return GIFStatus{}, errNoGIF
	}
	encoded, status := recording.finish()
	about := consent.Say("file.gif", "the GIF of {{.Site}}").With("Site", recording.lease.Origin)
	_, err := transfer.Upload(ctx, call, where, target, files.Made(recording.fileName(name), encoded, about), false)
	return status, err
}
