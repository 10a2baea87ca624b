package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	// usualContext is assumed of a server that does not tell its model's context.
	usualContext = 32_000
	// ollamaContext is Ollama's default. It drops what does not fit, and says nothing.
	ollamaContext = 4096
	ollamaPort    = ":11434"
	probeTimeout  = 2 * time.Second
)

// modelAbilities say how the page must talk to a server's model.
type modelAbilities struct {
	ContextTokens int  `json:"contextTokens"`
	CallsTools    bool `json:"callsTools"`
}

func (s *Service) abilities(w http.ResponseWriter, r *http.Request) {
	if model, key, found := s.modelAndKey(w); found {
		writeJSON(w, probe(r.Context(), model, key))
	}
}

// probe asks the routes by which llama.cpp and Ollama describe their models. OpenAI's API has none.
func probe(ctx context.Context, model Model, key string) modelAbilities {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	origin := consent.OriginOf(model.URL)

	var llama struct {
		Settings struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Template struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
	}
	getJSON(ctx, origin+"/props", key, &llama)
	if llama.Settings.Context > 0 {
		return modelAbilities{llama.Settings.Context, llama.Template.Tools == nil || *llama.Template.Tools}
	}

	var ollama struct {
		Models []struct {
			Name    string
			Context int `json:"context_length"`
		}
	}
	getJSON(ctx, origin+"/api/ps", key, &ollama)
	for _, loaded := range ollama.Models {
		if loaded.Name == model.Name || loaded.Name == model.Name+":latest" {
			return modelAbilities{cmp.Or(loaded.Context, ollamaContext), true}
		}
	}
	if ollama.Models != nil || strings.HasSuffix(origin, ollamaPort) {
		return modelAbilities{ollamaContext, true}
	}
	return modelAbilities{usualContext, true}
}

// getJSON leaves into as it is if the server has no such route.
func getJSON(ctx context.Context, address, key string, into any) {
	if response, err := request(ctx, http.MethodGet, address, key, nil); err == nil {
		defer response.Body.Close()
		_ = json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(into)
	}
}
