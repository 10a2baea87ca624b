package convert

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// Code past these bounds is not rewritten.
const (
	longestScript = 1 << 20
	deepestScript = 64
)

var (
	placeholder        = regexp.MustCompile(`\{[^{}"\n]{1,200}\}`)
	leadingPlaceholder = regexp.MustCompile(`^` + placeholder.String())
	errScript          = errors.New("its code cannot be read as JavaScript")
)

// jsString writes a value as JavaScript.
func jsString(value any) string { return string(bytes.TrimSpace(indented(value))) }

// A token is one of JavaScript's, other than white space and comments.
type token struct {
	kind       js.TokenType
	start, end int
	// depth counts the brackets around the token, and opens is set where a statement may start.
	depth int
	opens bool
}

func tokensOf(code string) (tokens []token, err error) {
	if len(code) > longestScript {
		return nil, errors.New("its code is longer than 1 MiB")
	}
	input := parse.NewInputString(code)
	lexer := js.NewLexer(input)
	last, depth, opens := js.SemicolonToken, 0, true
	for depth <= deepestScript {
		start := input.Offset()
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !endsValue(last) {
			kind, _ = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			if errors.Is(lexer.Err(), io.EOF) {
				return tokens, nil
			}
			return nil, errScript
		case js.WhitespaceToken, js.CommentToken:
			continue
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			opens = true
			continue
		case js.CloseBraceToken, js.CloseParenToken, js.CloseBracketToken:
			depth--
		}
		tokens = append(tokens, token{kind, start, input.Offset(), depth, opens})
		if kind == js.OpenBraceToken || kind == js.OpenParenToken || kind == js.OpenBracketToken {
			depth++
		}
		last, opens = kind, kind == js.SemicolonToken || kind == js.CloseBraceToken
	}
	return nil, errors.New("its code is nested too deeply")
}

// endsValue reports whether a slash after this token divides, rather than starting a regular expression.
func endsValue(t js.TokenType) bool {
	return js.IsIdentifier(t) || js.IsNumeric(t) || slices.Contains([]js.TokenType{
		js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken, js.StringToken, js.TemplateToken, js.TemplateEndToken, js.RegExpToken,
		js.IncrToken, js.DecrToken, js.ThisToken, js.TrueToken, js.FalseToken, js.NullToken,
	}, t)
}

// A reader returns the JavaScript that reads a name or a path from vars, or "" if there is no such value.
type reader func(path string) string

// split cuts a text at the placeholders that are known. There is one more text than there are reads.
func (read reader) split(text string) (texts, reads []string) {
	done := 0
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		if value := read(text[at[0]+1 : at[1]-1]); value != "" {
			texts, reads, done = append(texts, text[done:at[0]]), append(reads, value+` ?? ""`), at[1]
		}
	}
	return append(texts, text[done:]), reads
}

// rewrite replaces each {name} in code by a read of vars, so that no value is ever parsed as code.
// Outside quotes it does so only if bare is set, since braces there are JavaScript's own as well.
func (read reader) rewrite(code string, bare bool) (string, error) {
	tokens, err := tokensOf(code)
	var out strings.Builder
	done, before := 0, js.SemicolonToken
	local := map[string]bool{}
	for i, t := range tokens {
		if t.start < done {
			continue
		}
		text, end := code[t.start:t.end], t.end
		switch t.kind {
		case js.StringToken:
			isKey := (before == js.OpenBraceToken || before == js.CommaToken) && i+1 < len(tokens) && tokens[i+1].kind == js.ColonToken
			text = read.inString(text, isKey)
		case js.RegExpToken:
			text = read.inPattern(text)
		case js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken:
			text = read.inTemplate(text)
			// ${name} is a dollar sign and a placeholder, unless the code has a name of its own like that.
			if found := leadingPlaceholder.FindString(code[end-1:]); bare && found != "" {
				if path := found[1 : len(found)-1]; !local[strings.Split(path, ".")[0]] && read(path) != "" {
					text, end = text[:len(text)-1]+"${"+read(path)+` ?? ""`, end+len(path)
				}
			}
		case js.OpenBraceToken:
			declares := before == js.ConstToken || before == js.LetToken || before == js.VarToken
			if found := leadingPlaceholder.FindString(code[t.start:]); bare && found != "" && !declares && read(found[1:len(found)-1]) != "" {
				text, end = read(found[1:len(found)-1]), t.start+len(found)
				if js.IsIdentifierEnd([]byte(code[max(0, t.start-4):t.start])) { // return{name}
					text = " " + text
				}
			}
		default:
			local[text] = local[text] || js.IsIdentifier(t.kind) && before != js.DotToken
		}
		out.WriteString(code[done:t.start] + text)
		done, before = end, t.kind
	}
	return out.String() + code[done:], err
}

// unescaped drops a backslash that stood before a placeholder's brace.
func unescaped(text string) string {
	return text[:len(text)-(len(text)-len(strings.TrimRight(text, `\`)))%2]
}

// inString uses concat, which unlike a bracket cannot be taken for a call of the line before.
func (read reader) inString(literal string, isKey bool) string {
	mark := literal[:1]
	texts, reads := read.split(literal)
	if len(reads) == 0 {
		return literal
	}
	var parts []string
	for i, value := range reads {
		parts = append(parts, unescaped(texts[i])+mark, value)
		texts[i+1] = mark + texts[i+1]
	}
	parts = append(parts, texts[len(reads)])
	joined := parts[0] + ".concat(" + strings.Join(slices.DeleteFunc(parts[1:], func(part string) bool { return part == mark+mark }), ", ") + ")"
	if isKey {
		return "[" + joined + "]"
	}
	return joined
}

func (read reader) inTemplate(part string) string {
	texts, reads := read.split(part)
	for i, value := range reads {
		texts[i] = unescaped(texts[i]) + "${" + value + "}"
	}
	return strings.Join(texts, "")
}

func (read reader) inPattern(literal string) string {
	end := strings.LastIndexByte(literal, '/')
	texts, reads := read.split(literal[1:end])
	if len(reads) == 0 {
		return literal
	}
	var source strings.Builder
	for i, value := range reads {
		source.WriteString(jsString(unescaped(texts[i])) + " + String(" + value + `).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + `)
	}
	return " new RegExp(" + source.String() + jsString(texts[len(reads)]) + ", " + jsString(literal[end+1:]) + ")"
}

func parseBody(code string) (*js.AST, error) {
	return js.Parse(parse.NewInputString(code), js.Options{Inline: true})
}

// returning turns code that is meant for eval into a function's body that returns the same value.
func returning(code string) (string, error) {
	tokens, err := tokensOf(code)
	if err != nil {
		return code, err
	}
	tree, err := parseBody(code)
	if err != nil {
		return code, errScript
	} else if _, changed := withReturn(&tree.BlockStmt); !changed {
		return code, nil
	}
	// The tree has no positions, and printing it loses the comments. So first look for the place where one word does the same.
	printed, tries := tree.JSString(), 8
	for _, t := range slices.Backward(tokens) {
		if t.depth != 0 || !t.opens || t.kind == js.DotToken || t.kind == js.SemicolonToken {
			continue
		}
		candidate := code[:t.start] + "return " + code[t.start:]
		if tree, err := parseBody(candidate); err == nil && tree.JSString() == printed {
			return candidate, nil
		} else if tries--; tries == 0 {
			break
		}
	}
	return printed, nil
}

func withReturn(statement js.IStmt) (_ js.IStmt, changed bool) {
	var other bool
	switch s := statement.(type) {
	case *js.ExprStmt:
		return &js.ReturnStmt{Value: s.Value}, true
	case *js.DirectivePrologueStmt:
		return &js.ReturnStmt{Value: &js.LiteralExpr{TokenType: js.StringToken, Data: s.Value}}, true
	case *js.BlockStmt:
		for i := len(s.List) - 1; i >= 0; i-- {
			switch s.List[i].(type) {
			case *js.EmptyStmt, *js.FuncDecl, *js.Comment:
				continue
			}
			s.List[i], changed = withReturn(s.List[i])
			break
		}
	case *js.IfStmt:
		s.Body, changed = withReturn(s.Body)
		s.Else, other = withReturn(s.Else)
	case *js.TryStmt:
		if _, changed = withReturn(s.Body); s.Catch != nil {
			_, other = withReturn(s.Catch)
		}
	}
	return statement, changed || other
}
