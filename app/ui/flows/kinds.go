package flows

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A kind is how a kind of step shows.
type kind struct {
	kind flow.Kind
	name string
	icon fyne.Resource
}

// kindGroups sorts every kind of step under a heading.
func kindGroups() []option[[]kind] {
	return []option[[]kind]{
		{[]kind{
			{flow.Click, lang.L("Click"), theme.RadioButtonCheckedIcon()},
			{flow.Fill, lang.L("Fill in a field"), theme.DocumentCreateIcon()},
			{flow.Press, lang.L("Press keys"), theme.MailReplyIcon()},
			{flow.Hover, lang.L("Point at"), theme.VisibilityIcon()},
			{flow.Scroll, lang.L("Scroll"), theme.MoveDownIcon()},
			{flow.Drag, lang.L("Drag"), theme.ViewFullScreenIcon()},
			{flow.Upload, lang.L("Upload a file"), theme.UploadIcon()},
			{flow.Dialog, lang.L("Answer a dialog"), theme.QuestionIcon()},
			{flow.HandOver, lang.L("Hand over to you"), theme.AccountIcon()},
		}, lang.L("Act")},
		{[]kind{
			{flow.Navigate, lang.L("Open an address"), theme.LoginIcon()},
			{flow.Back, lang.L("Go back"), theme.NavigateBackIcon()},
			{flow.Forward, lang.L("Go forward"), theme.NavigateNextIcon()},
			{flow.Reload, lang.L("Reload"), theme.ViewRefreshIcon()},
			{flow.OpenTab, lang.L("Open a tab"), theme.ContentAddIcon()},
			{flow.SwitchTab, lang.L("Go to a tab"), theme.ContentCopyIcon()},
			{flow.CloseTab, lang.L("Close the tab"), theme.CancelIcon()},
		}, lang.L("Get around")},
		{[]kind{
			{flow.Wait, lang.L("Wait"), theme.HistoryIcon()},
			{flow.Assert, lang.L("Check"), theme.CheckButtonCheckedIcon()},
			{flow.Extract, lang.L("Read from the page"), theme.SearchIcon()},
			{flow.Screenshot, lang.L("Take a picture"), theme.MediaPhotoIcon()},
			{flow.If, lang.L("If"), theme.HelpIcon()},
			{flow.ForEach, lang.L("For each"), theme.MediaReplayIcon()},
			{flow.Script, lang.L("Run a script"), theme.FileTextIcon()},
			{flow.Request, lang.L("Send a request"), theme.MailSendIcon()},
		}, lang.L("Read and decide")},
	}
}

func kindOf(k flow.Kind) kind {
	for _, group := range kindGroups() {
		if i := slices.IndexFunc(group.value, func(known kind) bool { return known.kind == k }); i >= 0 {
			return group.value[i]
		}
	}
	return kind{k, string(k), theme.QuestionIcon()}
}

// askKind has the user choose the kind of a new step, and then fill it in.
func (l *stepList) askKind() {
	var columns []fyne.CanvasObject
	for _, group := range kindGroups() {
		column := widgets.Column(2)
		for _, k := range group.value {
			b := quiet(k.name, theme.NewPrimaryThemedResource(k.icon), func() { l.askStep(lang.L("New step"), blank(k.kind), l.add) })
			b.Alignment = widget.ButtonAlignLeading
			column.Add(b)
		}
		columns = append(columns, widgets.Headed(group.words, column))
	}
	l.Modal(lang.L("Add a step"), 620, beside(columns...), button(lang.L("Cancel"), nil, l.Dismiss))
}

func blank(k flow.Kind) flow.Step {
	if k == flow.Wait || k == flow.Assert {
		return flow.Step{Kind: k, What: flow.WhatText, Is: flow.Contains}
	}
	return flow.Step{Kind: k, What: either(k == flow.Extract, flow.WhatText, "")}
}
