// Package locale names a language where the system names none. Under a locale such as C.UTF-8, Fyne would
// otherwise complain on stderr as it is initialised, for every command. Having few imports, this goes first.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if strings.HasPrefix(locale, "C.") && os.Getenv("LANGUAGE") == "" {
		_ = os.Setenv("LANGUAGE", "en")
	}
}
