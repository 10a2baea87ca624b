package bert

import (
	"math"

	"github.com/tabwarden/tabwarden/bridge/search/internal/matrix"
)

// A layer holds the weights of one of the encoder's layers, as in section 3.1 of "Attention Is All You Need".
type layer struct {
	query, key, value, attended dense
	attentionNorm               layerNorm
	inner, output               dense
	outputNorm                  layerNorm
}

// A dense multiplies each token's row by a matrix, and adds a bias.
type dense struct {
	weights matrix.Quantized
	bias    []float32
}

// A layerNorm gives a row a mean of 0 and a variance of 1, and then scales and shifts each of its values.
type layerNorm struct {
	gain, bias []float32
	epsilon    float64
}

func (c config) readLayer(w *weights, prefix string) layer {
	return layer{
		query:         readDense(w, prefix+"attention.self.query", c.Width, c.Width),
		key:           readDense(w, prefix+"attention.self.key", c.Width, c.Width),
		value:         readDense(w, prefix+"attention.self.value", c.Width, c.Width),
		attended:      readDense(w, prefix+"attention.output.dense", c.Width, c.Width),
		attentionNorm: c.readNorm(w, prefix+"attention.output.LayerNorm"),
		inner:         readDense(w, prefix+"intermediate.dense", c.Width, c.Inner),
		output:        readDense(w, prefix+"output.dense", c.Inner, c.Width),
		outputNorm:    c.readNorm(w, prefix+"output.LayerNorm"),
	}
}

func readDense(w *weights, name string, in, out int) dense {
	byColumn := w.floats(name+".weight", out, in)
	if w.err != nil {
		return dense{}
	}
	return dense{weights: matrix.Quantize(byColumn, in, out), bias: w.floats(name+".bias", out)}
}

func (c config) readNorm(w *weights, name string) layerNorm {
	return layerNorm{gain: w.floats(name+".weight", c.Width), bias: w.floats(name+".bias", c.Width), epsilon: c.Epsilon}
}

func (n layerNorm) apply(row []float32) {
	var sum, squares float64
	for _, value := range row {
		sum += float64(value)
		squares += float64(value) * float64(value)
	}
	mean := sum / float64(len(row))
	variance := max(squares/float64(len(row))-mean*mean, 0)
	shift := float32(mean)
	scale := float32(1 / math.Sqrt(variance+n.epsilon))
	gain := n.gain[:len(row)]
	bias := n.bias[:len(row)]
	for i, value := range row {
		row[i] = (value-shift)*scale*gain[i] + bias[i]
	}
}

// add adds the first values of other to a row.
func add(row, other []float32) {
	for i, value := range other[:len(row)] {
		row[i] += value
	}
}
