package consent

import (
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

type risk struct {
	warning string
	pattern *regexp.Regexp
}

// phrases matches whole words in spaced scripts, and anywhere in Chinese. A * ends a stem.
func phrases(spaced, chinese string) *regexp.Regexp {
	spaced = strings.ReplaceAll(spaced, "*", `\p{L}*`)
	return regexp.MustCompile(`(?:^|\P{L})(?:` + spaced + `)(?:\P{L}|$)|` + chinese)
}

var risks = []risk{
	{WarnPay, phrases(
		`pay|buy|purchase|check ?out|(?:place|complete|confirm) (?:\p{L}+ )?(?:order|payment)|make (?:a )?payment|order now|book now|`+
			`transfer|withdraw|donate|subscribe|sell|bid|`+
			`оплат*|заплат*|купить|перевести|заказать|оформить|пожертв*|вывести|продать|`+
			`thanh toán|mua|đặt hàng|chuyển tiền|chuyển khoản|rút tiền|trả tiền`,
		`支付|付款|购买|購買|下单|下單|转账|轉帳|结算|結帳|提现|汇款`)},
	{WarnDelete, phrases(
		`delete|remove|erase|destroy|discard|trash|wipe|deactivate|terminate|revoke|(?:close|cancel) (?:\p{L}+ )?(?:account|subscription|order)|`+
			`удал*|стереть|уничтож*|xóa|xoá|gỡ bỏ|hủy|huỷ`,
		`删除|刪除|移除|清空|注销|註銷`)},
	{WarnAuthorise, phrases(
		`authori[sz]e|approve|allow|grant|confirm|accept|agree|sign (?:\p{L}+ )?(?:document|contract|transaction)|`+
			`разрешить|подтвер*|одобрить|авториз*|принять|согласен|соглашаюсь|подписать|предоставить|`+
			`cho phép|xác nhận|ủy quyền|uỷ quyền|phê duyệt|cấp quyền|đồng ý|chấp nhận`,
		`授权|授權|允许|允許|确认|確認|批准|同意`)},
	{WarnSend, phrases(
		`send|resend|submit|post|publish|reply|share|tweet|invite|`+
			`отправить|отправь*|послать|переслать|опубликовать|ответить|поделиться|gửi|đăng bài|đăng tải|chia sẻ|trả lời`,
		`发送|發送|傳送|提交|发布|發布|发表|回复|回覆|分享|转发`)},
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

// Risks returns a warning if pressing a control with this label looks like paying,
// deleting, authorising or sending. It is a heuristic.
func Risks(label string) []string {
	label = folded(label)
	for _, r := range risks {
		if r.pattern.MatchString(label) {
			return []string{r.warning}
		}
	}
	return nil
}

// LooksLikeMessage reports whether a field with this label is one in which Enter tends to send.
func LooksLikeMessage(label string) bool { return messageField.MatchString(folded(label)) }

// LooksSecret reports whether a field with this label or name holds a password, a card or a one-time code.
func LooksSecret(label string) bool { return secretField.MatchString(folded(label)) }

// SecretWords is the pattern behind [LooksSecret], for words in lower case with single spaces. JavaScript reads it the same way.
func SecretWords() string { return secretField.String() }
