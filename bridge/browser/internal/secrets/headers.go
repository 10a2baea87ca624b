package secrets

import (
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

var credentialHeader = regexp.MustCompile(`cookie|authorization|token|api-?key|secret|session|x-auth`)

// IsCredentialHeader reports whether an HTTP header is a credential, by its name or by the look of its whole value.
func IsCredentialHeader(name, value string) bool {
	return credentialHeader.MatchString(strings.ToLower(name)) || consent.Redact(value) == consent.Dots
}

// SafeHeaders returns HTTP headers under lower-case names, with credentials hidden.
func SafeHeaders(headers map[string]string) map[string]string {
	safe := make(map[string]string, len(headers))
	for name, value := range headers {
		if IsCredentialHeader(name, value) {
			value = consent.Dots
		}
		safe[strings.ToLower(name)] = consent.Plain(consent.Redact(value), 500)
	}
	return safe
}
