package tools

import (
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// The groups of arguments that several tools share.

type inTab struct {
	TabID int64 `json:"tabId,omitempty" doc:"Default: your current tab."`
}

func (a inTab) where() browser.Where { return browser.Where{TabID: a.TabID} }

type inWindow struct {
	inTab
	WindowID int64 `json:"windowId,omitempty" doc:"Use this window's front tab."`
}

func (a inWindow) where() browser.Where { return browser.Where{TabID: a.TabID, WindowID: a.WindowID} }

type onElement struct {
	Ref      string `json:"ref,omitempty" doc:"From chrome_read_page, such as ref_7."`
	Selector string `json:"selector,omitempty" doc:"CSS, if you have no ref."`
}

func (a onElement) target() browser.Target { return browser.Target{Ref: a.Ref, Selector: a.Selector} }

type onSelected struct {
	onElement
	SelectorType string `json:"selectorType,omitempty" enum:"css xpath"`
	FrameID      int64  `json:"frameId,omitempty" doc:"Seldom needed: refs and selectors reach into frames."`
}

func (a onSelected) target() browser.Target {
	return browser.Target{Ref: a.Ref, Selector: a.Selector, XPath: a.SelectorType == "xpath", FrameID: a.FrameID}
}

// pointed adds a point to a target. A ref or a selector comes first.
func pointed(target browser.Target, point *browser.Point) browser.Target {
	if target.Empty() {
		target.Point = point
	}
	return target
}

func missing(what string) error {
	return fault.New(fault.BadArgument, "this needs %s. Add that and call again.", what)
}

func millis(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// saves reports whether a call asks for a file: in so many words, or else by naming one.
func saves(save *bool, name string) bool {
	if save != nil {
		return *save
	}
	return name != ""
}
