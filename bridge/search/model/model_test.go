package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/bridge/search/internal/bert"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsWith(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// tinyModel writes a BERT of one layer with random weights. The real one is tested in bridge/e2e.
func tinyModel(t *testing.T) (dir string, source Source) {
	const layer = "encoder.layer.0."
	shapes := map[string][]int{"embeddings.word_embeddings.weight": {5, 8}, "embeddings.position_embeddings.weight": {128, 8}, "embeddings.token_type_embeddings.weight": {2, 8}}
	for _, name := range []string{"embeddings.LayerNorm", layer + "attention.output.LayerNorm", layer + "output.LayerNorm"} {
		shapes[name+".weight"], shapes[name+".bias"] = []int{8}, []int{8}
	}
	for name := range strings.FieldsSeq("attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense") {
		shapes[layer+name+".weight"], shapes[layer+name+".bias"] = []int{8, 8}, []int{8}
	}
	var data []byte
	places := map[string]any{}
	for name, shape := range shapes {
		start := len(data)
		for range shape[0] * append(shape, 1)[1] {
			data, _ = binary.Append(data, binary.LittleEndian, rand.Float32()-0.5)
		}
		places[name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{start, len(data)}}
	}
	header, err := json.Marshal(places)
	must(t, err)
	dir, source = t.TempDir(), Source{Name: "tests/tiny", Revision: "main"}
	for _, file := range [][2]string{
		{bert.ConfigFile, `{"model_type":"bert","hidden_act":"gelu","hidden_size":8,"intermediate_size":8,"num_attention_heads":2,"num_hidden_layers":1,
			"vocab_size":5,"max_position_embeddings":128,"type_vocab_size":2,"layer_norm_eps":1e-12}`},
		{bert.TokenizerFile, `{"normalizer":{"lowercase":true},"model":{"type":"WordPiece","vocab":{"[UNK]":0,"[CLS]":1,"[SEP]":2,"cafe":3,"##s":4}}}`},
		{bert.WeightsFile, string(slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data))},
	} {
		must(t, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600))
		f, err := describe(filepath.Join(dir, file[0]), io.Discard)
		must(t, err)
		source.Files = append(source.Files, f)
	}
	return dir, source
}

func TestPullSurvivesWhatNetworksDo(t *testing.T) {
	files, source := tinyModel(t)
	var mood, asked atomic.Value
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, _ := os.ReadFile(filepath.Join(files, path.Base(r.URL.Path)))
		asked.Store(r.URL.Path + " " + r.Header.Get("Range"))
		switch weights := strings.HasSuffix(r.URL.Path, bert.WeightsFile); {
		case weights && mood.Load() == "refuses":
			http.Error(w, "later", http.StatusServiceUnavailable)
		case weights && mood.Load() == "cuts":
			_, _ = w.Write(data[:3000])
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		case weights && mood.Load() == "garbles":
			_, _ = w.Write(bytes.ToUpper(data))
		case mood.Load() == "knows no ranges":
			_, _ = w.Write(data)
		default:
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
		}
	}))
	t.Setenv("HF_ENDPOINT", hub.URL)
	m := In(t.TempDir())
	var arrived int64
	pull := func(how string) error {
		mood.Store(how)
		return m.Pull(t.Context(), source, func(done, _ int64) { arrived = done })
	}
	failsWith(t, pull("refuses"), "503")
	failsWith(t, pull("garbles"), "wrong checksum")
	for _, how := range []string{"knows no ranges", "works"} {
		must(t, m.Remove())
		failsWith(t, pull("cuts"), "cut off")
		if m.Edition() != "" {
			t.Error("half a model was installed")
		}
		must(t, pull(how))
		if asked.Load() != "/tests/tiny/resolve/main/model.safetensors bytes=3000-" || arrived != source.Size() || m.Info() != (Info{"tests/tiny", source.Size()}) {
			t.Errorf("asked for %v; %d bytes arrived; installed %v", asked.Load(), arrived, m.Info())
		}
	}
	hub.Close()
	must(t, pull("is gone")) // there is nothing to fetch
	source.Files[0].SHA256 = "another model's"
	failsWith(t, pull("is gone"), "cannot reach")
	_, err := m.Embed(t.Context(), "the model that was there still works")
	must(t, err)
}

func TestAModelCanBeInstalledAsSoonAsTheLastLooksGone(t *testing.T) {
	good, _ := tinyModel(t)
	m := In(t.TempDir())
	must(t, m.Import(t.Context(), good))
	removed := make(chan error, 1)
	go func() { removed <- m.Remove() }()
	for m.Edition() != "" && len(removed) == 0 {
		runtime.Gosched()
	}
	installed := m.Import(t.Context(), good)
	must(t, errors.Join(<-removed, installed))
	if m.Edition() == "" {
		t.Error("the removal took the new model too")
	}
}

func TestABadFolderChangesNothing(t *testing.T) {
	good, _ := tinyModel(t)
	m := In(t.TempDir())
	must(t, m.Import(t.Context(), good))
	edition := m.Edition()
	failsWith(t, m.Import(t.Context(), t.TempDir()), "there is no config.json")
	for _, fault := range []struct{ file, old, new, message string }{
		{bert.ConfigFile, `"bert"`, `"gpt2"`, "does not describe a BERT"},
		{bert.ConfigFile, `"vocab_size":5`, `"vocab_size":5000000000000`, "has no tensor"},
		{bert.ConfigFile, `{`, `<html>`, "config.json is not valid"},
		{bert.TokenizerFile, `"[CLS]":1`, `"[CLS]":9`, "more words"},
		{bert.TokenizerFile, `WordPiece`, `BPE`, "neither a Unigram"},
		{bert.WeightsFile, `{`, `version https://git-lfs`, "not a safetensors file"},
		{bert.WeightsFile, `F32`, `F16`, "32-bit floats"},
		{bert.WeightsFile, `]}}`, ``, "not a safetensors file"},
	} {
		dir, _ := tinyModel(t)
		data, _ := os.ReadFile(filepath.Join(dir, fault.file))
		must(t, os.WriteFile(filepath.Join(dir, fault.file), bytes.Replace(data, []byte(fault.old), []byte(fault.new), 1), 0o600))
		failsWith(t, m.Import(t.Context(), dir), fault.message)
	}
	must(t, os.Truncate(filepath.Join(good, bert.WeightsFile), 4000))
	failsWith(t, m.Import(t.Context(), good), "cut short")
	if must(t, m.Check()); m.Edition() != edition {
		t.Error("the model was replaced")
	}
}

func TestTheModelIsUnloadedWhenIdleAndCheckedWhenLoaded(t *testing.T) {
	files, _ := tinyModel(t)
	synctest.Test(t, func(t *testing.T) {
		m := In(t.TempDir())
		must(t, m.Import(t.Context(), files))
		embed := func(text string) []float32 {
			vector, err := m.Embed(t.Context(), text)
			must(t, err)
			return vector
		}
		if !slices.Equal(embed("CAFÉS=cafe"), embed("cafes = cafe")) || slices.Equal(embed("cafe"), embed("cafes")) || len(embed(strings.Repeat("cafe ", 999))) != 8 {
			t.Error("the text does not reach the model as it should")
		}
		time.Sleep(idleLimit + time.Second)
		if synctest.Wait(); m.loaded != nil {
			t.Error("the model is still loaded")
		}
		weights := filepath.Join(m.current(), bert.WeightsFile)
		data, _ := os.ReadFile(weights)
		data[len(data)-3]++
		must(t, os.WriteFile(weights, data, 0o600))
		_, err := m.Embed(t.Context(), "cafe")
		failsWith(t, err, "damaged (model.safetensors has the wrong checksum)")
		failsWith(t, m.Check(), "damaged")
		must(t, m.Import(t.Context(), files))
		embed("cafe")
	})
}
