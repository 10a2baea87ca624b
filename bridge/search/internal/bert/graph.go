package bert

import (
	"math"
	"sync"

	"github.com/gomlx/gomlx/backends"
	"github.com/gomlx/gomlx/backends/simplego"
	"github.com/gomlx/gomlx/backends/simplego/packgemm"
	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/ml/layers/activations"
	"github.com/gomlx/gomlx/pkg/ml/nn"
	"github.com/viterin/vek/vek32"
)

// GoMLX has no AVX2 matrix product of its own. With vek's, it takes a quarter of the time.
var registerProduct = sync.OnceFunc(func() {
	if vek32.Info().Acceleration {
		packgemm.RegisterGEMM[float32, float32]("vek", product, nil, packgemm.PriorityDTypeSIMD)
	}
})

// product multiplies batches of matrices. GoMLX never scales one, so the first two arguments are 1 and 0. Pool is a type that it keeps to itself.
func product[Pool any](_, _ float32, left, right []float32, batches, rows, columns, inner int, out []float32,
	_ packgemm.BufAllocFn[float32], _ packgemm.BufReleaseFn, _ Pool,
) error {
	for i := range batches {
		vek32.MatMul_Into(out[i*rows*columns:][:rows*columns], left[i*rows*inner:][:rows*inner], right[i*inner*columns:][:inner*columns], inner)
	}
	return nil
}

func newBackend() (backends.Backend, error) {
	registerProduct()
	return simplego.New("packgemm")
}

// normGraph describes a layer norm to GoMLX.
func (c config) normGraph(x, gain, bias *graph.Node) *graph.Node {
	return nn.LayerNorm(x, []int{1}, c.Epsilon, gain, bias, nil)
}

// layerGraph describes one layer of BERT to GoMLX. The inputs are a row for each token, then [config.layerWeights].
func (c config) layerGraph(inputs []*graph.Node) *graph.Node {
	x, w := inputs[0], inputs[1:]
	tokens, headWidth := x.Shape().Dim(0), c.Width/c.Heads
	byHead := func(matrix, bias *graph.Node) *graph.Node {
		return graph.Transpose(graph.Reshape(nn.Dense(x, matrix, bias), tokens, c.Heads, headWidth), 0, 1)
	}
	queries, keys, values := byHead(w[0], w[1]), byHead(w[2], w[3]), byHead(w[4], w[5])
	affinity := graph.MulScalar(graph.Einsum("hqd,hdk->hqk", queries, graph.Transpose(keys, 1, 2)), 1/math.Sqrt(float64(headWidth)))
	attended := graph.Reshape(graph.Transpose(graph.Einsum("hqk,hkd->hqd", graph.Softmax(affinity, -1), values), 0, 1), tokens, c.Width)
	x = c.normGraph(graph.Add(x, nn.Dense(attended, w[6], w[7])), w[8], w[9])
	return c.normGraph(graph.Add(x, nn.Dense(nn.Dense(x, w[10], w[11], activations.TypeGelu), w[12], w[13])), w[14], w[15])
}

func (c config) layerWeights(w *weights, prefix string) (all []any) {
	for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
		all = append(all, w.dense(prefix+"attention."+name, c.Width, c.Width)...)
	}
	all = append(all, w.norm(prefix+"attention.output.LayerNorm", c.Width)...)
	all = append(all, w.dense(prefix+"intermediate.dense", c.Width, c.Inner)...)
	all = append(all, w.dense(prefix+"output.dense", c.Inner, c.Width)...)
	return append(all, w.norm(prefix+"output.LayerNorm", c.Width)...)
}
