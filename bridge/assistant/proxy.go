package assistant

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	maxConversation = 8 << 20
	maxAnswer       = 16 << 20
	// maxSilence allows for a server that loads a model, or reads a long page on a CPU.
	maxSilence = 5 * time.Minute
)

// A conversation is all that the page may choose. The address, the model and the key are the app's.
type conversation struct {
	Messages []json.RawMessage `json:"messages"`
	Tools    []json.RawMessage `json:"tools,omitempty"`
	// The next three are for a model that is guided by a schema.
	ResponseFormat json.RawMessage `json:"response_format,omitempty"`
	Temperature    *float64        `json:"temperature,omitempty"`
	MaxTokens      int             `json:"max_tokens,omitempty"`
	Model          string          `json:"model"`
	Stream         bool            `json:"stream"`
}

// chat passes a conversation to the model and streams the answer back. It ends the model's request when the page ends its own.
func (s *Service) chat(w http.ResponseWriter, r *http.Request) {
	var c conversation
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxConversation)).Decode(&c)
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		http.Error(w, fmt.Sprintf("The chat is longer than %d MiB. Start a new one.", maxConversation>>20), http.StatusRequestEntityTooLarge)
		return
	} else if err != nil || len(c.Messages) == 0 {
		http.Error(w, "The body must be a JSON object with messages.", http.StatusBadRequest)
		return
	}
	model, key, found := s.modelAndKey(w)
	if !found {
		return
	}
	c.Model, c.Stream = model.Name, true
	body, _ := json.Marshal(c) // it has just been read as JSON

	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(fmt.Errorf("it said nothing for %.0f minutes", maxSilence.Minutes())) })
	defer silence.Stop()
	response, err := request(ctx, http.MethodPost, model.URL+"/chat/completions", key, body)
	if err != nil {
		http.Error(w, "The model failed: "+err.Error()+".", http.StatusBadGateway)
		return
	}
	defer response.Body.Close()
	if kind := response.Header.Get("Content-Type"); !strings.HasPrefix(kind, "text/event-stream") {
		http.Error(w, fmt.Sprintf("The model failed: %s did not answer with a stream. Check that this is the address of an OpenAI-compatible API.", model.URL),
			http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if err := relay(w, response.Body, key, func() { silence.Reset(maxSilence) }); err != nil {
		event, _ := json.Marshal(map[string]string{"error": "its answer broke off (" + err.Error() + ")"})
		fmt.Fprintf(w, "\ndata: %s\n\n", event)
	}
}

// modelAndKey returns the server's model and its key. If it cannot, it answers the request with the reason.
func (s *Service) modelAndKey(w http.ResponseWriter) (model Model, key string, found bool) {
	model, _ = s.config.Settings()
	if model.URL == "" {
		http.Error(w, "No model is set. Choose one on Tabwarden's Settings page.", http.StatusConflict)
		return model, "", false
	}
	if !model.HasKey {
		return model, "", true
	}
	key, err := s.config.Key(model)
	if err != nil {
		text := fmt.Sprintf("The model's key cannot be read: %v. Unlock the keyring, or set the key again.", err)
		http.Error(w, text, http.StatusServiceUnavailable)
	}
	return model, key, err == nil
}

// relay copies an event stream line by line. A line that was cut short is left out.
func relay(w http.ResponseWriter, from io.Reader, key string, heard func()) error {
	limited := &io.LimitedReader{R: from, N: maxAnswer}
	for lines := bufio.NewReader(limited); ; {
		line, err := lines.ReadString('\n')
		if limited.N == 0 {
			return fmt.Errorf("it is longer than %d MiB", maxAnswer>>20)
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		heard()
		if strings.Contains(line, `"error"`) {
			line = withoutKey(line, key)
		}
		_, _ = io.WriteString(w, line)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err := http.NewResponseController(w).Flush(); err != nil {
			return err
		}
	}
}
