package search_test

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// leastAgreement is the cosine that each vector must reach with its reference. It leaves room for 8-bit weights.
const leastAgreement = 0.998

// referenceVectors reads what testdata/make_reference.py has written for a model.
func referenceVectors(source model.Source) (vectors [][]byte) {
	data := check.Must(os.ReadFile("testdata/" + path.Base(source.Name) + ".vectors"))
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "#") {
			vectors = append(vectors, check.Must(base64.StdEncoding.DecodeString(line)))
		}
	}
	return vectors
}

// agreement takes the length of got to be 1, so a vector of another length fails too.
func agreement(got []float32, reference []byte) float64 {
	var product, squares float64
	for i, signed := range reference {
		value := float64(int8(signed))
		product += value * float64(got[i])
		squares += value * value
	}
	return product / math.Sqrt(squares)
}

func checkAgainstReference(t *testing.T, source model.Source) {
	m, _ := cachedModel(t, source)
	var texts []string
	check.NoError(t, json.Unmarshal(check.Must(os.ReadFile("testdata/reference_texts.json")), &texts))
	references := referenceVectors(source)
	check.Equal(t, "reference vectors", len(references), len(texts))
	worst := 1.0
	for i, text := range texts {
		vector, err := m.Embed(t.Context(), text)
		check.NoError(t, err)
		check.Equal(t, "dimensions", len(vector), len(references[i]))
		cosine := agreement(vector, references[i])
		if !(cosine >= leastAgreement && cosine <= 1) {
			t.Errorf("the cosine with the reference is %.5f for %q", cosine, text)
		}
		worst = min(worst, cosine)
	}
	t.Logf("the lowest cosine of %d texts is %.5f", len(texts), worst)
}

// This test is not parallel, since another needs the same model and only one may download it.
func TestEnglishVectorsAgreeWithTheReference(t *testing.T) {
	checkAgainstReference(t, model.English())
}
