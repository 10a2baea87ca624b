package replay

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func (r *run) enter(tab int64) {
	if r.tab = tab; !slices.Contains(r.tabs, tab) {
		r.tabs = append(r.tabs, tab)
	}
}

// note takes in where an action has left the tab, and the tabs that it opened.
func (r *run) note(effect browser.Effect) {
	if effect.URL != "" {
		r.result.URL = effect.URL
	}
	for _, opened := range effect.OpenedTabs {
		r.tabs = append(r.tabs, opened.TabID)
	}
}

func (r *run) took(effect browser.Effect, err error) error {
	r.note(effect)
	return err
}

func (r *run) navigate(ctx context.Context, s *flow.Step) error {
	address, err := r.values.FillURL(s.URL)
	if err != nil {
		return badValue(err)
	} else if s.Kind == flow.OpenTab {
		return r.open(ctx, address, 0, limit(s, loadLimit))
	}
	return r.open(ctx, address, r.tab, limit(s, loadLimit))
}

// open loads an address in a tab, or in a new one if that is zero.
func (r *run) open(ctx context.Context, address string, tab int64, limit time.Duration) error {
	effect, err := r.call.Open(ctx, browser.Opening{URL: address, Where: browser.Where{TabID: tab}, NewTab: true, Isolated: r.start.Clean, Patience: limit})
	if err == nil && (effect.Download == nil || effect.NavigationOccurred) {
		r.enter(effect.TabID)
	}
	return r.took(effect, err)
}

// switchTab leaves the run where it was if it finds no tab.
func (r *run) switchTab(ctx context.Context, s *flow.Step) error {
	was := r.tab
	err := r.findTab(ctx, s)
	if r.missedTab = err != nil; r.missedTab {
		r.tab = was
		r.call.Return(was)
	}
	return err
}

func (r *run) findTab(ctx context.Context, s *flow.Step) error {
	for deadline := time.Now().Add(limit(s, targetLimit)); ; {
		for i, tab := range slices.Backward(r.tabs) {
			if tab == 0 || s.Tab > 0 && s.Tab != i+1 {
				continue
			}
			address, title, err := r.call.Enter(ctx, tab, time.Until(deadline))
			if err == nil {
				r.enter(tab)
			}
			if text := map[bool]string{true: address, false: title}[s.What == flow.WhatURL]; s.Tab > 0 || err == nil && strings.Contains(text, r.values.Fill(s.Value)) {
				return err
			} else if refused(err) {
				return err
			}
		}
		opened, err := r.call.AwaitTabs(ctx, time.Until(deadline))
		if err != nil {
			return err
		} else if len(opened) == 0 {
			return fault.New(fault.NotFound, "the run has no such tab. It reaches only the tab that it started in, and those that it opened.")
		}
		r.tabs = append(r.tabs, opened...)
	}
}

// closeTab goes back to the tab before. A tab that has closed itself is no failure.
func (r *run) closeTab(ctx context.Context) error {
	if r.missedTab { // this tab is not the one that was meant
		r.entry.remark(consent.Say("run.tabNotOpen", "The tab was not open."))
		return nil
	}
	i := slices.Index(r.tabs, r.tab)
	if i < 0 || r.tab == 0 {
		return fault.New(fault.NoSuchTab, "the run has no tab to close.")
	}
	if _, err := r.call.Close(ctx, []int64{r.tab}, ""); err != nil && fault.CodeOf(err) != fault.NoSuchTab {
		return err
	}
	r.tabs[i], r.tab = 0, 0
	for _, tab := range slices.Backward(r.tabs) {
		if tab != 0 {
			if _, _, err := r.call.Enter(ctx, tab, 0); fault.CodeOf(err) != fault.NoSuchTab {
				r.tab = tab
				return err
			}
		}
	}
	return nil
}
