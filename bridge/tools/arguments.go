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
	Element  string `json:"element,omitempty" doc:"Or as the outline spells it: button \"Save\"."`
	Selector string `json:"selector,omitempty" doc:"Or CSS."`
}

func (a onElement) target() browser.Target {
	return browser.Target{Ref: a.Ref, Selector: a.Selector, Element: a.Element}
}

// method names the argument that counts, or is "" if none is given.
func (a onElement) method() string {
	switch {
	case a.Ref != "":
		return "ref"
	case a.Selector != "":
		return "selector"
	case a.Element != "":
		return "element"
	}
	return ""
}

type onSelected struct {
	onElement
	SelectorType string `json:"selectorType,omitempty" enum:"css xpath"`
	FrameID      int64  `json:"frameId,omitempty" doc:"Seldom needed: refs and selectors reach into frames."`
}

func (a onSelected) target() browser.Target {
	target := a.onElement.target()
	target.XPath = a.SelectorType == "xpath"
	target.FrameID = a.FrameID
	return target
}

// pointed adds a point to a target. Any other way to name the element comes first.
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
