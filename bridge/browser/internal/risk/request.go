package risk

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// A Verdict is what a request is expected to do.
type Verdict struct {
	// Changes is false for a request that only reads or reports, such as a search.
	Changes bool
	// Trivial is set for a request that loses nothing, such as an autosave or a preview.
	Trivial bool
	// Effect is set if the change looks risky.
	Effect consent.Effect
	// Amount is the sum of a payment, if the request names one.
	Amount string
}

// MayWrite reports whether a request with this method is meant to be able to change something.
func MayWrite(method string) bool {
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

// OfWrite judges a request by its method, its path, its fields and the name of its operation.
func OfWrite(w Write) Verdict {
	if w.Method == http.MethodGet {
		effect := ofGet(w)
		return Verdict{Changes: effect != "", Effect: effect}
	}
	names, isQuery := w.operationNames()
	segments := w.pathSegments()
	last := lastNamedSegment(segments)
	deletes := w.Method == http.MethodDelete
	if !deletes && (isQuery || analyticsWords.hasAny(last) && effectOfVerbs(last) == "") {
		return Verdict{}
	}
	verdict := Verdict{Changes: true, Effect: commandEffect(w)}
	// With no command, the end of the path says what the request is about.
	subject := last
	if len(names) > 0 {
		subject = wordsOf(strings.Join(names, " "))
	}
	switch {
	case verdict.Effect != "":
	case !deletes && (readingWords.hasAny(subject) || readingWords.hasAny(last)) && effectOfVerbs(subject) == "":
		// Only a search is sure to change nothing.
		return Verdict{Changes: !searchWords.hasAny(subject), Trivial: true}
	case isTrivial(subject) || isTrivial(last):
		verdict.Trivial = true
	case deletes:
		verdict.Effect = effectOfDeleting(segments)
		verdict.Trivial = verdict.Effect == ""
	default:
		verdict.Effect = cmp.Or(effectOfPath(w.Method, segments, len(names) > 0), w.effectOfFields())
	}
	if verdict.Effect == consent.EffectPay && w.has(newOwnerFields) { // it is a thing that is transferred, not money
		verdict.Effect = consent.EffectAuthorise
	}
	if verdict.Effect == consent.EffectPay {
		verdict.Amount = w.amount()
	}
	return verdict
}

// isTrivial is true for removeFromCart and saveDraft, but not for sendDraft.
func isTrivial(words []string) bool {
	effect := effectOfVerbs(words)
	return trivialWords.hasAny(words) && (effect == "" || effect == consent.EffectDelete)
}

// OfAddress judges a GET request. It has an effect only if its query is a command: it names an action, or it carries
// a token against forgery, which no mere page needs. Suggested is the effect in the name of the link, if any.
func OfAddress(address string, suggested consent.Effect) consent.Effect {
	w := Write{Method: http.MethodGet, URL: address}
	command := commandEffect(w)
	if w.hasToken() {
		return cmp.Or(command, effectOfVerbs(lastNamedSegment(w.pathSegments())), suggested)
	}
	if command == suggested {
		return command
	}
	return ""
}

// IsCommand reports whether a GET request is a risky write in disguise: it has a token, and its query names an effect.
func IsCommand(address string) bool {
	return ofGet(Write{Method: http.MethodGet, URL: address}) != ""
}

func ofGet(w Write) consent.Effect {
	if !w.hasToken() {
		return ""
	}
	return cmp.Or(commandEffect(w), w.effectOfStates())
}

func (w Write) hasToken() bool {
	return slices.ContainsFunc(w.allFields(), func(field driver.Field) bool { return forgeryToken.MatchString(field.Name) })
}

// commandEffect returns the effect that a request names in so many words, in a field or as its operation.
func commandEffect(w Write) consent.Effect {
	names, _ := w.operationNames()
	for _, name := range names {
		words := wordsOf(name)
		if len(words) > 0 && readingWords[words[0]] || isTrivial(words) {
			continue
		}
		if effect := effectOfCommand(name, words); effect != "" {
			return effect
		}
	}
	return ""
}

func effectOfCommand(name string, words []string) consent.Effect {
	if effect := effectOfVerbs(words); effect != "" || len(words) == 0 || slices.Contains(words, "save") {
		return effect
	}
	first := words[0]
	last := words[len(words)-1]
	switch {
	case settingVerbs[first] && effectOfState[last] != "":
		return effectOfState[last]
	case sendingVerbs[first] && !readingWords.hasAny(words):
		return consent.EffectSend
	}
	return cmp.Or(effectOfName(words), consent.JudgeLabel(name).Effect)
}

// maxCommandLength tells the name of a command from a text that happens to be in a field such as "task".
const maxCommandLength = 60

var (
	graphQLOperation = regexp.MustCompile(
		`(?:^|\})\s*(query|mutation|subscription)?\s*(\w*)\s*(?:\([^)]*\))?\s*\{\s*(?:\w+\s*:\s*)?(\w+)`)
	graphQLFields = setOf("query")
)

// operationNames returns the names that a request gives to what it does. IsQuery is set for GraphQL that only reads.
func (w Write) operationNames() (names []string, isQuery bool) {
	for _, document := range w.valuesOf(graphQLFields) {
		for _, operation := range graphQLOperation.FindAllStringSubmatch(document, -1) {
			isQuery = true
			if operation[1] == "mutation" {
				names = append(names, operation[3], operation[2])
			}
		}
	}
	if isQuery && len(names) == 0 {
		return nil, true
	}
	for _, value := range w.valuesOf(commandFields) {
		if len(value) <= maxCommandLength && len(wordsOf(value)) > 0 {
			names = append(names, value)
		}
	}
	return names, false
}

// effectOfName judges the words of an operation's name, such as deleteUser or createOrder.
func effectOfName(words []string) consent.Effect {
	if effect := effectOfVerbs(words); effect != "" {
		return effect
	}
	effect := effectOfNouns(words)
	if endingVerbs.hasAny(words) && (effect == consent.EffectPay || accounts.hasAny(words)) {
		return consent.EffectDelete
	}
	if creatingVerbs.hasAny(words) {
		return effect
	}
	return ""
}

func effectOfVerbs(words []string) consent.Effect {
	for _, candidate := range apiWords {
		if candidate.verbs.hasAny(words) {
			return candidate.effect
		}
	}
	return ""
}

func effectOfNouns(words []string) consent.Effect {
	for _, candidate := range apiWords {
		if candidate.nouns.hasAny(words) {
			return candidate.effect
		}
	}
	return ""
}

func lastNamedSegment(segments [][]string) []string {
	for _, words := range slices.Backward(segments) {
		if len(words) > 0 {
			return words
		}
	}
	return nil
}

// effectOfDeleting is for the method DELETE, which is trivial for something like an item of a cart.
func effectOfDeleting(segments [][]string) consent.Effect {
	if slices.ContainsFunc(segments, trivialWords.hasAny) {
		return ""
	}
	return consent.EffectDelete
}

// effectOfPath judges a path by its end: /orders/7/delete, /orders, or /orders/new.
// If the request has a command of its own, a noun only says where that is carried out.
func effectOfPath(method string, segments [][]string, hasCommand bool) consent.Effect {
	last := lastNamedSegment(segments)
	effect := cmp.Or(effectOfName(last), consent.JudgeLabel(strings.Join(last, " ")).Effect)
	if effect == consent.EffectDelete {
		return effectOfDeleting(segments)
	}
	if effect != "" || hasCommand || len(segments) == 0 {
		return effect
	}
	end := segments[len(segments)-1]
	if len(end) == 1 && (creatingVerbs[end[0]] || endingVerbs[end[0]]) && end[0] != "add" {
		before := lastNamedSegment(segments[:len(segments)-1])
		return effectOfName(slices.Concat(end, before))
	}
	if method == http.MethodPost && len(end) > 0 {
		return effectOfNouns(end[len(end)-1:])
	}
	return ""
}

// effectOfStates looks for a field that makes something public, deleted or privileged.
func (w Write) effectOfStates() consent.Effect {
	for _, field := range w.allFields() {
		name := shortName(field)
		value := strings.ToLower(field.Value)
		isOn := value != "" && !offValues[value]
		switch {
		case stateFields[name] && effectOfState[value] != "":
			return effectOfState[value]
		case flagEffects[name] != "" && isOn:
			return flagEffects[name]
		case privateFields[name] && offValues[value]:
			return consent.EffectPublish
		}
	}
	return ""
}

// effectOfFields judges a request by the data that it sends.
func (w Write) effectOfFields() consent.Effect {
	switch effect := w.effectOfStates(); {
	case effect != "":
		return effect
	case w.has(amountFields) && w.has(payeeFields):
		return consent.EffectPay
	case w.has(recipientFields) && w.has(messageFields):
		return consent.EffectSend
	}
	return ""
}

var plainNumber = regexp.MustCompile(`^\d[\d.,]{0,14}$`)

// amount returns the sum that a request names, with its currency, or "".
func (w Write) amount() string {
	amounts := w.valuesOf(setOf("amount, total"))
	if len(amounts) != 1 {
		return ""
	}
	if price := priceIn(amounts[0]); price != "" {
		return price
	}
	// A whole number may count cents, so only one with decimals is shown as a sum. The dialog lists the field anyway.
	currencies := w.valuesOf(currencyFields)
	if plainNumber.MatchString(amounts[0]) && strings.ContainsAny(amounts[0], ".,") && len(currencies) == 1 {
		return priceIn(amounts[0] + " " + strings.ToUpper(currencies[0]))
	}
	return ""
}
