package bert

import (
	"math"

	"github.com/tabwarden/tabwarden/bridge/search/internal/matrix"
)

// A pass is one text on its way through the layers. Its matrices have a row for each token, unless they say otherwise.
type pass struct {
	curves *curves
	// x is the input of a layer, and then its output. The rest is working space.
	x                               matrix.Matrix
	queries, keys, values, attended matrix.Matrix
	inner, change                   matrix.Matrix
	// These serve one head of attention at a time. headKeys has a column for each token.
	headKeys, affinity, headOutput matrix.Matrix
	strip                          matrix.Strip
}

func (e *Encoder) newPass(x matrix.Matrix) *pass {
	tokens := x.Rows
	return &pass{
		curves:     e.curves,
		x:          x,
		queries:    matrix.New(tokens, e.Width),
		keys:       matrix.New(tokens, e.Width),
		values:     matrix.New(tokens, e.Width),
		attended:   matrix.New(tokens, e.Width),
		inner:      matrix.New(tokens, e.Inner),
		change:     matrix.New(tokens, e.Width),
		headKeys:   matrix.New(e.Width/e.Heads, tokens),
		affinity:   matrix.New(tokens, tokens),
		headOutput: matrix.New(tokens, e.Width/e.Heads),
	}
}

// through takes x through one layer.
func (p *pass) through(l *layer) {
	p.project(p.queries, p.x, l.query)
	p.project(p.keys, p.x, l.key)
	p.project(p.values, p.x, l.value)
	for first := 0; first < p.x.Columns; first += p.headOutput.Columns {
		p.attend(first)
	}
	p.project(p.change, p.attended, l.attended)
	p.addChange(l.attentionNorm)

	p.project(p.inner, p.x, l.inner)
	for i := range p.inner.Rows {
		p.curves.gelu(p.inner.Row(i))
	}
	p.project(p.change, p.inner, l.output)
	p.addChange(l.outputNorm)
}

func (p *pass) project(out, in matrix.Matrix, d dense) {
	out.SetQuantizedProduct(in, d.weights, &p.strip)
	for i := range out.Rows {
		add(out.Row(i), d.bias)
	}
}

func (p *pass) addChange(norm layerNorm) {
	for i := range p.x.Rows {
		add(p.x.Row(i), p.change.Row(i))
		norm.apply(p.x.Row(i))
	}
}

// attend computes the head of attention whose columns start at first.
func (p *pass) attend(first int) {
	width := p.headOutput.Columns
	p.headKeys.SetTransposed(p.keys.Part(first, width))
	p.affinity.SetProduct(p.queries.Part(first, width), p.headKeys)
	scale := float32(1 / math.Sqrt(float64(width)))
	for i := range p.affinity.Rows {
		p.curves.softmax(p.affinity.Row(i), scale)
	}
	p.headOutput.SetProduct(p.affinity, p.values.Part(first, width))
	for i := range p.headOutput.Rows {
		copy(p.attended.Row(i)[first:], p.headOutput.Row(i))
	}
}
