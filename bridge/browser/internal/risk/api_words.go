package risk

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

// A wordSet holds words in lower case. An entry may be several words with single spaces.
type wordSet map[string]bool

// setOf reads entries that are separated by commas.
func setOf(entries string) wordSet {
	set := wordSet{}
	for entry := range strings.SplitSeq(entries, ",") {
		set[strings.TrimSpace(entry)] = true
	}
	return set
}

func (s wordSet) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

// effectWords are the words by which programs name one effect.
type effectWords struct {
	effect consent.Effect
	// verbs name the effect wherever they stand. Creating one of the nouns has it too.
	verbs, nouns wordSet
}

var apiWords = []effectWords{
	{
		effect: consent.EffectDelete,
		verbs: setOf(`delete, del, destroy, remove, erase, purge, trash, wipe, drop, terminate, revoke, deactivate,
			uninstall, truncate, ban`),
	},
	{
		effect: consent.EffectPay,
		verbs:  setOf(`pay, buy, purchase, charge, checkout, withdraw, donate, refund, book, transfer, wire, sell`),
		nouns: setOf(`order, orders, payment, payments, purchases, charges, transfers, withdrawals, donation, donations,
			refunds, booking, bookings, reservation, reservations, payout, payouts, bid, bids, trade, trades,
			transaction, transactions, subscription, subscriptions`),
	},
	{
		effect: consent.EffectAuthorise,
		verbs:  setOf(`authorize, authorise, approve, grant, promote`),
		nouns: setOf(`authorization, authorizations, approval, approvals, grants, permission, permissions, collaborator,
			collaborators, collaboration, keys, tokens, members, admins`),
	},
	{
		effect: consent.EffectPublish,
		verbs:  setOf(`publish, merge, deploy, tweet, retweet, repost`),
		nouns:  setOf(`posts, tweets, statuses, release, releases, issue, issues, deployment, deployments`),
	},
	{
		effect: consent.EffectSend,
		verbs:  setOf(`send, sendmail, resend, reply, invite, share, broadcast`),
		nouns: setOf(`message, messages, mail, email, emails, comment, comments, replies, invitation, invitations, invites,
			contact, feedback, review, reviews, sms, ticket, tickets`),
	},
}

var (
	// creatingVerbs make one of an effect's nouns, as in createOrder.
	creatingVerbs = setOf(`create, new, add, post, place, submit, make, confirm, complete, execute, insert`)
	// sendingVerbs are nouns too, so they count only at the start of a command, as in emailInvoices.
	sendingVerbs = setOf(`email, mail, message, notify, forward`)
	// settingVerbs bring about a state, as in makePublic.
	settingVerbs = setOf(`make, mark, set`)
	// endingVerbs end one of a payment's nouns, or an account, as in cancelSubscription.
	endingVerbs = setOf(`cancel, close`)
	accounts    = setOf(`account, membership, plan`)

	// readingWords mark a request that changes nothing, although it is a POST.
	readingWords = setOf(`search, query, find, list, get, fetch, load, lookup, filter, suggest, suggestions, autocomplete,
		preview, markup, markdown, render, validate, check, count, estimate, calculate, quote, export, poll, heartbeat`)
	searchWords = setOf(`search, suggest, suggestions, autocomplete, lookup`)
	// analyticsWords mark a request that only reports on the visit.
	analyticsWords = setOf(`analytics, collect, track, tracking, telemetry, metrics, stats, rum, beacon, ping, pixel,
		log, logs, logging, events, envelope, vitals, impression, impressions, pageview`)
	// trivialWords name things whose change or removal loses nothing.
	trivialWords = setOf(`draft, drafts, autosave, cart, basket, filter, filters, lock, cache, session, typing, presence,
		seen, like, likes, star, favorite, favorites, wishlist, preferences, prefs, consent, cookie, cookies`)

	// commandFields hold the name of what a request is to do.
	commandFields = setOf(`action, bulk action, act, do, op, operation, operation name, cmd, command, intent, task, verb,
		method, submit, commit, mutation, rest route`)
	stateFields   = setOf(`status, post status, state, visibility, privacy, access, audience, role, new role, permission`)
	effectOfState = map[string]consent.Effect{
		"publish": consent.EffectPublish, "published": consent.EffectPublish, "public": consent.EffectPublish,
		"deleted": consent.EffectDelete, "trash": consent.EffectDelete, "trashed": consent.EffectDelete,
		"approved": consent.EffectAuthorise, "admin": consent.EffectAuthorise, "administrator": consent.EffectAuthorise,
		"owner": consent.EffectAuthorise, "superuser": consent.EffectAuthorise, "sent": consent.EffectSend,
	}
	// flagEffects are the effects of a field that is switched on, such as a submit button named "publish".
	flagEffects = map[string]consent.Effect{
		"delete": consent.EffectDelete, "deleted": consent.EffectDelete, "destroy": consent.EffectDelete,
		"publish": consent.EffectPublish, "published": consent.EffectPublish,
		"public": consent.EffectPublish, "is public": consent.EffectPublish,
		"send": consent.EffectSend, "pay": consent.EffectPay, "approve": consent.EffectAuthorise,
		"admin": consent.EffectAuthorise, "is admin": consent.EffectAuthorise, "is staff": consent.EffectAuthorise,
		"superuser": consent.EffectAuthorise, "is superuser": consent.EffectAuthorise,
	}
	privateFields = setOf(`private, is private`)
	offValues     = setOf(`0, false, off, no, null`)

	amountFields    = setOf(`amount, total, sum, amount cents`)
	currencyFields  = setOf(`currency`)
	payeeFields     = setOf(`to, iban, payee, recipient, beneficiary, to account, card, card number, payment method`)
	newOwnerFields  = setOf(`new owner, new owner name, new owner id`)
	recipientFields = setOf(`to, recipient, recipients, cc, bcc`)
	messageFields   = setOf(`body, message, subject, text`)

	// forgeryToken leaves out the plain "nonce" of a sign-in, and the token of a next page of results.
	forgeryToken = regexp.MustCompile(`(?i).nonce|csrf|xsrf|^_?token$|authenticity|sesskey`)
	tokenField   = regexp.MustCompile(`(?i)nonce|csrf|xsrf|token|sesskey`)
)
