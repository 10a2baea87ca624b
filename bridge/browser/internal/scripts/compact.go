package scripts

import (
	"errors"
	"io"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// compact removes the white space between the tokens of a printed syntax tree, in which every statement has its
// semicolon. It changes no token, so a stack trace from a page still names our functions.
func compact(code string) (string, error) {
	var out strings.Builder
	lexer := js.NewLexer(parse.NewInputString(code))
	previous := js.SemicolonToken
	for {
		token, text := lexer.Next()
		if (token == js.DivToken || token == js.DivEqToken) && !endsOperand(previous) {
			token, text = lexer.RegExp()
		}
		switch token {
		case js.ErrorToken:
			if err := lexer.Err(); !errors.Is(err, io.EOF) {
				return "", err
			}
			return out.String(), nil
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
			continue
		}
		if wouldMerge(previous, token) {
			out.WriteByte(' ')
		}
		out.Write(text)
		previous = token
	}
}

// endsOperand reports whether a slash after the token divides. After any other, it starts a regular expression.
func endsOperand(token js.TokenType) bool {
	switch token {
	case js.CloseParenToken, js.CloseBracketToken, js.PrivateIdentifierToken, js.ThisToken,
		js.StringToken, js.TemplateToken, js.TemplateEndToken, js.IncrToken, js.DecrToken:
		return true
	case js.OfToken:
		return false
	}
	return js.IsIdentifier(token) || js.IsNumeric(token)
}

// wouldMerge reports whether two tokens need a space between them to stay two.
func wouldMerge(left, right js.TokenType) bool {
	switch {
	case isWord(left) && isWord(right):
		return true
	case left == js.AddToken:
		return right == js.AddToken || right == js.IncrToken
	case left == js.SubToken:
		return right == js.SubToken || right == js.DecrToken
	}
	return left == js.DivToken && right == js.RegExpToken
}

// isWord reports whether a token may begin or end with a letter or a digit.
func isWord(token js.TokenType) bool {
	return js.IsIdentifierName(token) || js.IsNumeric(token) || token == js.PrivateIdentifierToken || token == js.RegExpToken
}
