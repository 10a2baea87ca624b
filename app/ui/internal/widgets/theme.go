// Package widgets holds the theme, and the widgets and layouts that every screen is built from.
package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The colours that screens use.
const (
	Ink         = theme.ColorNameForeground
	Quiet       = theme.ColorNamePlaceHolder
	Accent      = theme.ColorNamePrimary
	Good        = theme.ColorNameSuccess
	Caution     = theme.ColorNameWarning
	Bad         = theme.ColorNameError
	Line        = theme.ColorNameSeparator
	Surface     = fyne.ThemeColorName("surface")
	Sunken      = fyne.ThemeColorName("sunken")
	AccentWash  = theme.ColorNameSelection
	GoodWash    = fyne.ThemeColorName("goodWash")
	CautionWash = fyne.ThemeColorName("cautionWash")
	BadWash     = fyne.ThemeColorName("badWash")
	knobColor   = fyne.ThemeColorName("knob")
)

// Theme is Tabwarden's look, light or dark.
type Theme struct {
	Dark bool
	// Chinese picks a font with the Chinese shapes of the characters, if the system has one.
	Chinese bool
}

// palette gives each colour as RGBA, light and then dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	Ink:                                {0x1B1E28FF, 0xECEEF4FF},
	Quiet:                              {0x5F6678FF, 0x9DA3B4FF},
	Accent:                             {0x4F5BE7FF, 0x8C96FFFF},
	Good:                               {0x137A50FF, 0x4CCB94FF},
	Caution:                            {0x945700FF, 0xF5B84DFF},
	Bad:                                {0xC22F3AFF, 0xFF858CFF},
	Line:                               {0xDFE2EAFF, 0x33374AFF},
	Surface:                            {0xFFFFFFFF, 0x222531FF},
	Sunken:                             {0xECEEF4FF, 0x13151CFF},
	AccentWash:                         {0x4F5BE722, 0x8C96FF2A},
	GoodWash:                           {0xE1F4EAFF, 0x17322AFF},
	CautionWash:                        {0xFDF1DAFF, 0x382D18FF},
	BadWash:                            {0xFDE9EAFF, 0x3D2127FF},
	knobColor:                          {0xFFFFFFFF, 0xFFFFFFFF},
	theme.ColorNameBackground:          {0xF7F8FBFF, 0x191B24FF},
	theme.ColorNameButton:              {0xE6E8F0FF, 0x343849FF},
	theme.ColorNameDisabled:            {0x9AA0B0FF, 0x6A7083FF},
	theme.ColorNameDisabledButton:      {0xEEF0F5FF, 0x272A37FF},
	theme.ColorNameFocus:               {0x4F5BE755, 0x8C96FF66},
	theme.ColorNameForegroundOnError:   {0xFFFFFFFF, 0x13151CFF},
	theme.ColorNameForegroundOnPrimary: {0xFFFFFFFF, 0x13151CFF},
	theme.ColorNameHover:               {0x1B1E2810, 0xFFFFFF12},
	theme.ColorNameInputBackground:     {0xFFFFFFFF, 0x191B24FF},
	theme.ColorNameInputBorder:         {0xC3C8D6FF, 0x4A4F65FF},
	theme.ColorNameMenuBackground:      {0xFFFFFFFF, 0x2A2D3BFF},
	theme.ColorNameOverlayBackground:   {0xFFFFFFFF, 0x222531FF},
	theme.ColorNameScrollBar:           {0x5F667899, 0x9DA3B499},
	theme.ColorNameScrollBarBackground: {0x00000000, 0x00000000},
	theme.ColorNameShadow:              {0x1B1E2830, 0x00000066},
}

// Color implements [fyne.Theme].
func (t Theme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	pair, ours := palette[name]
	rgba, variant := pair[0], theme.VariantLight
	if t.Dark {
		rgba, variant = pair[1], theme.VariantDark
	}
	if !ours {
		return theme.DefaultTheme().Color(name, variant)
	}
	return color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
}

// Font implements [fyne.Theme].
func (t Theme) Font(style fyne.TextStyle) fyne.Resource {
	if t.Chinese && !style.Monospace && !style.Symbol && chineseFonts()[style.Bold] != nil {
		return chineseFonts()[style.Bold]
	}
	return theme.DefaultTheme().Font(style)
}

// Icon implements [fyne.Theme].
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements [fyne.Theme].
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return 7
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBarSmall:
		return 5
	case theme.SizeNameScrollBar:
		return 10
	}
	return theme.DefaultTheme().Size(name)
}

// LoadFonts does now what would otherwise delay the first window.
func LoadFonts() {
	for _, style := range []fyne.TextStyle{{}, {Bold: true}, {Monospace: true}} {
		fyne.MeasureText("a", bodySize, style)
	}
}
