// Package bert runs a sentence-transformers model of the BERT family on GoMLX's pure Go backend.
package bert

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/gomlx/gomlx/pkg/core/graph"
	"github.com/gomlx/gomlx/pkg/core/tensors"
	"github.com/viterin/vek/vek32"
)

// The files of a model. Only one with a Unigram tokenizer has the last.
const (
	ConfigFile    = "config.json"
	WeightsFile   = "model.safetensors"
	TokenizerFile = "tokenizer.json"
	PiecesFile    = "spiece.model"
)

type config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Words      int     `json:"vocab_size"`
	Positions  int     `json:"max_position_embeddings"`
	Segments   int     `json:"type_vocab_size"`
	Epsilon    float64 `json:"layer_norm_eps"`
}

// An Encoder is a loaded model. It is safe for concurrent use, and holds nothing but memory.
type Encoder struct {
	config
	tokenizer *tokenizer
	// The table of words is four fifths of a multilingual model, so it stays in the file.
	path    string
	wordsAt int64

	positions, segments []float32
	normWeights         []any
	layers              [][]any
	norm, layer         *graph.Exec
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s is not valid: %w", filepath.Base(path), err)
	}
	return nil
}

// Load reads the model in a folder.
func Load(dir string) (e *Encoder, err error) {
	e = &Encoder{path: filepath.Join(dir, WeightsFile)}
	if err := readJSON(filepath.Join(dir, ConfigFile), &e.config); err != nil {
		return nil, err
	}
	if e.Type != "bert" || e.Activation != "gelu" || min(e.Width, e.Inner, e.Heads, e.Layers, e.Words, e.Segments) < 1 || e.Width%e.Heads != 0 || e.Positions < mostTokens {
		return nil, fmt.Errorf("%s does not describe a BERT model", ConfigFile)
	}
	if err := e.loadWeights(); err != nil {
		return nil, err
	}
	if e.tokenizer, err = loadTokenizer(dir); err != nil {
		return nil, err
	}
	backend, err := newBackend()
	if err != nil {
		return nil, err
	}
	// GoMLX compiles a graph for each number of tokens.
	e.norm = graph.MustNewExec(backend, e.normGraph).SetMaxCache(mostTokens)
	e.layer = graph.MustNewExec(backend, e.layerGraph).SetMaxCache(mostTokens)
	return e, nil
}

func (e *Encoder) loadWeights() error {
	file, err := os.Open(e.path)
	if err != nil {
		return err
	}
	defer file.Close()
	w, err := readHeader(file)
	if err != nil {
		return err
	}
	e.wordsAt = w.offset("embeddings.word_embeddings.weight", e.Words, e.Width)
	e.positions = w.floats("embeddings.position_embeddings.weight", e.Positions, e.Width)
	e.segments = w.floats("embeddings.token_type_embeddings.weight", e.Segments, e.Width)
	e.normWeights = w.norm("embeddings.LayerNorm", e.Width)
	for i := 0; i < e.Layers && w.err == nil; i++ {
		e.layers = append(e.layers, e.layerWeights(w, fmt.Sprintf("encoder.layer.%d.", i)))
	}
	return w.err
}

// rows returns the model's input: for each token, the sum of its word, its position and the first segment.
func (e *Encoder) rows(ids []int) (*tensors.Tensor, error) {
	file, err := os.Open(e.path) // held open, it could not be replaced on Windows
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows := make([]float32, len(ids)*e.Width)
	for i, id := range ids {
		if id < 0 || id >= e.Words {
			return nil, fmt.Errorf("%s has more words than %s", TokenizerFile, WeightsFile)
		}
		row := rows[i*e.Width:][:e.Width]
		if err := readFloats(file, e.wordsAt+int64(id)*int64(e.Width)*floatBytes, row); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", WeightsFile, err)
		}
		vek32.Add_Inplace(row, e.positions[i*e.Width:][:e.Width])
		vek32.Add_Inplace(row, e.segments[:e.Width])
	}
	return tensors.FromFlatDataAndDimensions(rows, len(ids), e.Width), nil
}

// Embed returns the mean of the text's token vectors, scaled to length 1.
func (e *Encoder) Embed(ctx context.Context, text string) ([]float32, error) {
	x, err := e.rows(e.tokenizer.encode(text))
	if err != nil {
		return nil, err
	}
	x, err = e.norm.Exec1(append([]any{x}, e.normWeights...)...)
	for i := 0; i < len(e.layers) && err == nil; i++ {
		if err = ctx.Err(); err == nil {
			x, err = e.layer.Exec1(append([]any{x}, e.layers[i]...)...)
		}
	}
	if err != nil {
		return nil, err
	}
	rows, err := tensors.CopyFlatData[float32](x)
	if err != nil {
		return nil, err
	}
	sum := make([]float32, e.Width)
	for ; len(rows) > 0; rows = rows[e.Width:] {
		vek32.Add_Inplace(sum, rows[:e.Width])
	}
	length := vek32.Norm(sum)
	if !(length > 0 && length < math.MaxFloat32) {
		return nil, errors.New("its weights give no usable vector")
	}
	return vek32.DivNumber(sum, length), nil
}
