// Package bert runs a sentence-transformers model of the BERT family.
package bert

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/search/internal/matrix"
)

// The files of a model. The last repeats the vocabulary of a Unigram tokenizer, and is not read.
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

func (c config) isBERT() bool {
	return c.Type == "bert" && c.Activation == "gelu" &&
		min(c.Width, c.Inner, c.Heads, c.Layers, c.Words, c.Segments) > 0 &&
		c.Width%c.Heads == 0 && c.Positions >= mostTokens
}

// An Encoder is a loaded model. It is safe for concurrent use, and holds nothing but memory.
type Encoder struct {
	config
	tokenizer *tokenizer
	// The table of words is four fifths of a multilingual model, so it stays in the file.
	path    string
	wordsAt int64

	positions, segments []float32
	inputNorm           layerNorm
	layers              []layer
	curves              *curves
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
	e = &Encoder{path: filepath.Join(dir, WeightsFile), curves: newCurves()}
	if err := readJSON(filepath.Join(dir, ConfigFile), &e.config); err != nil {
		return nil, err
	}
	if !e.isBERT() {
		return nil, fmt.Errorf("%s does not describe a BERT model", ConfigFile)
	}
	e.tokenizer, err = loadTokenizer(dir)
	if err != nil {
		return nil, err
	}
	if err := e.loadWeights(); err != nil {
		return nil, err
	}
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
	e.inputNorm = e.readNorm(w, "embeddings.LayerNorm")
	for i := 0; i < e.Layers && w.err == nil; i++ {
		e.layers = append(e.layers, e.readLayer(w, fmt.Sprintf("encoder.layer.%d.", i)))
	}
	return w.err
}

// input returns a row for each token: the normalized sum of its word, its position and the first segment.
func (e *Encoder) input(ids []int) (matrix.Matrix, error) {
	x := matrix.New(len(ids), e.Width)
	file, err := os.Open(e.path) // held open, it could not be replaced on Windows
	if err != nil {
		return x, err
	}
	defer file.Close()
	for i, id := range ids {
		if id < 0 || id >= e.Words {
			return x, fmt.Errorf("%s has more words than %s", TokenizerFile, WeightsFile)
		}
		row := x.Row(i)
		if err := readFloats(file, e.wordsAt+int64(id)*int64(e.Width)*floatBytes, row); err != nil {
			return x, fmt.Errorf("cannot read %s: %w", WeightsFile, err)
		}
		add(row, e.positions[i*e.Width:])
		add(row, e.segments)
		e.inputNorm.apply(row)
	}
	return x, nil
}

// Embed returns the mean of the text's token vectors, scaled to length 1.
func (e *Encoder) Embed(ctx context.Context, text string) ([]float32, error) {
	x, err := e.input(e.tokenizer.encode(text))
	if err != nil {
		return nil, err
	}
	pass := e.newPass(x)
	for i := range e.layers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pass.through(&e.layers[i])
	}
	sum := make([]float32, e.Width)
	for i := range x.Rows {
		add(sum, x.Row(i))
	}
	var squares float64
	for _, value := range sum {
		squares += float64(value) * float64(value)
	}
	if !(squares > 0 && squares < math.MaxFloat32) {
		return nil, errors.New("its weights give no usable vector")
	}
	length := float32(math.Sqrt(squares))
	for i := range sum {
		sum[i] /= length
	}
	return sum, nil
}
