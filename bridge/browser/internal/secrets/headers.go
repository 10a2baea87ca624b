package secrets

import (
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/consent"
)

var credentialHeader = regexp.MustCompile(`cookie|authorization|token|api-?key|secret|session|x-auth`)

// IsCredentialHeader reports whether an HTTP header with this name carries a credential.
func IsCredentialHeader(name string) bool { return credentialHeader.MatchString(strings.ToLower(name)) }

// SafeHeaders returns HTTP headers under lower-case names, with credentials hidden.
func SafeHeaders(headers map[string]string) map[string]string {
	safe := make(map[string]string, len(headers))
	for name, value := range headers {
		if IsCredentialHeader(name) {
			value = consent.Dots
		}
		safe[strings.ToLower(name)] = consent.Plain(consent.Redact(value), 500)
	}
	return safe
}
