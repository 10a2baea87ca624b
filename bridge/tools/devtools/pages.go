package devtools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

func (c catalog) ListPages() tools.Tool {
	return define(c, about{Name: "list_pages", Description: "List the open pages, with their ids.", ReadOnly: true},
		func(ctx context.Context, j *job, _ struct{}) error {
			tabs, refused, err := j.Tabs(ctx)
			if refused > 0 {
				j.say("Note: the user left out a browser profile.")
			}
			j.list(tabs)
			return err
		})
}

// namedPage is onPage for the tools that mean nothing without one.
type namedPage struct {
	PageID int `json:"pageId" doc:"From list_pages."`
}

func (a namedPage) page() *int { return &a.PageID }

type selectArgs struct {
	namedPage
	BringToFront bool `json:"bringToFront,omitempty" doc:"Also show it to the user."`
}

func (c catalog) SelectPage() tools.Tool {
	return define(c, about{Name: "select_page", Description: "Pick the page that calls without a pageId go to.", Harmless: true},
		func(ctx context.Context, j *job, a selectArgs) error {
			if err := j.Choose(ctx, j.where, a.BringToFront); err != nil {
				return err
			}
			j.listKnown(ctx, browser.Effect{})
			return nil
		})
}

func (c catalog) ClosePage() tools.Tool {
	return define(c, about{Name: "close_page", Description: "Close a page."}, func(ctx context.Context, j *job, _ onPage) error {
		if _, err := j.Close(ctx, []int64{j.where.TabID}, ""); err != nil {
			return err
		}
		j.listKnown(ctx, browser.Effect{})
		return nil
	})
}

type resizeArgs struct {
	onPage
	Width  int64 `json:"width" range:"1 10000"`
	Height int64 `json:"height" range:"1 10000"`
}

func (c catalog) ResizePage() tools.Tool {
	return define(c, about{Name: "resize_page", Description: "Give a page a viewport of this size, until the task ends.", Harmless: true},
		func(ctx context.Context, j *job, a resizeArgs) error {
			if _, err := j.Resize(ctx, j.where, a.Width, a.Height); err != nil {
				return err
			}
			j.listKnown(ctx, browser.Effect{})
			return nil
		})
}

type dialogArgs struct {
	onPage
	Action     string  `json:"action" enum:"accept dismiss"`
	PromptText *string `json:"promptText,omitempty" doc:"The answer to a prompt."`
}

func (c catalog) HandleDialog() tools.Tool {
	return define(c, about{Name: "handle_dialog", Description: "Answer the alert, confirm or prompt that a page is showing."},
		func(ctx context.Context, j *job, a dialogArgs) error {
			effect, err := j.Answer(ctx, j.where, a.Action == "accept", a.PromptText)
			if err != nil {
				return err
			}
			j.report("Successfully "+a.Action+"ed the dialog", effect)
			j.listKnown(ctx, effect)
			return nil
		})
}
