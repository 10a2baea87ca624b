package consent

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Reasons to ask even under a grant, for [Request.Warnings].
const (
	WarnSecret    = "This is a password, card or one-time-code field."
	WarnPaste     = "This pastes whatever is on your clipboard."
	WarnConfirm   = "The page asks for a confirmation."
	WarnSend      = "This looks like sending something."
	WarnPay       = "This looks like paying."
	WarnDelete    = "This looks like deleting something."
	WarnAuthorise = "This looks like authorising something."
	WarnApp       = "This link opens another program."
)

// phrases matches whole words in spaced scripts, and anywhere in Chinese. A * ends a stem.
func phrases(spaced, chinese string) *regexp.Regexp {
	spaced = strings.ReplaceAll(spaced, "*", `\p{L}*`)
	return regexp.MustCompile(`(?:^|\P{L})(?:` + spaced + `)(?:\P{L}|$)|` + chinese)
}

var (
	messageField = phrases(`message|reply|comment|chat|сообщени*|комментари*|ответ|tin nhắn|bình luận`, `消息|訊息|评论|留言|回复`)
	secretField  = phrases(
		`pw|pass|passw(?:or)?d|passcode|passphrase|pwd|pin|otp|totp|mfa|cvv|cvc|csc|cc (?:num*|exp*)|card ?(?:num*|no)|credit card|`+
			`(?:one time|security|verification|sms|auth*) code|парол*|пин|номер карты|код (?:из смс|из sms|подтверждения)|`+
			`mật khẩu|số thẻ|mã (?:xác \p{L}+|bảo mật)`,
		`密码|密碼|验证码|驗證碼|卡号|卡號`)
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// folded brings a label to the form of the word lists, so that case, full-width
// letters, separators and zero-width characters hide nothing.
func folded(label string) string {
	label = camelHump.ReplaceAllString(norm.NFKC.String(Plain(label, 500)), "$1 $2")
	return strings.Join(strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

// Risks returns a warning if pressing a control with this label looks like paying, deleting, authorising, sending or
// publishing. It is a heuristic, and it counts weak words such as "Submit" too. [JudgeLabel] tells the two apart.
func Risks(label string) []string {
	meaning := JudgeLabel(label)
	if warning := cmp.Or(meaning.Effect, meaning.WeakEffect).Warning(); warning != "" {
		return []string{warning}
	}
	return nil
}

// Warning returns the constant, such as [WarnPay], that says why an action with this effect is asked about.
// It is empty for no effect.
func (e Effect) Warning() string { return warningOfEffect[e] }

var warningOfEffect = map[Effect]string{
	EffectPay:       WarnPay,
	EffectDelete:    WarnDelete,
	EffectSend:      WarnSend,
	EffectPublish:   WarnSend,
	EffectAuthorise: WarnAuthorise,
	EffectChange:    WarnConfirm,
}

// LooksLikeMessage reports whether a field with this label is one in which Enter tends to send.
func LooksLikeMessage(label string) bool { return messageField.MatchString(folded(label)) }

// LooksSecret reports whether a field with this label or name holds a password, a card or a one-time code.
func LooksSecret(label string) bool { return secretField.MatchString(folded(label)) }

// SecretWords is the pattern behind [LooksSecret], for words in lower case with single spaces. JavaScript reads it the same way.
func SecretWords() string { return secretField.String() }
