package assistant

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/assistant/internal/chats"
	"github.com/tabwarden/tabwarden/consent"
)

// The routes for chats and their documents.

const (
	maxSavedChat = 16 << 20
	maxQuestion  = 128 << 10
	maxTitle     = 80
)

// A chatHandler returns bytes to be sent as they are, or any other value to be sent as JSON.
type chatHandler func(chats.Chat, *http.Request) (any, error)

func (s *Service) inChat(handle chatHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		chat, err := s.chats.Chat(r.PathValue("chat"))
		if err != nil {
			reply(w, nil, err)
			return
		}
		value, err := handle(chat, r)
		if data, isBytes := value.([]byte); isBytes && err == nil {
			w.Header().Set("Content-Type", "application/octet-stream")
			_, _ = w.Write(data)
			return
		}
		reply(w, value, err)
	}
}

func (s *Service) listChats(w http.ResponseWriter, _ *http.Request) {
	all, err := s.chats.List()
	reply(w, all, err)
}

func loadChat(chat chats.Chat, _ *http.Request) (any, error) { return chat.State() }

func saveChat(chat chats.Chat, r *http.Request) (any, error) {
	var body struct {
		Title string
		State json.RawMessage
	}
	if json.NewDecoder(io.LimitReader(r.Body, maxSavedChat)).Decode(&body) != nil || body.State == nil {
		return nil, fmt.Errorf("a chat is a title and a state, of up to %d MiB", maxSavedChat>>20)
	}
	return true, chat.Save(consent.Plain(body.Title, maxTitle), body.State)
}

func deleteChat(chat chats.Chat, _ *http.Request) (any, error) { return true, chat.Delete() }

func searchDocuments(chat chats.Chat, r *http.Request) (any, error) {
	var body struct{ Question string }
	if err := json.NewDecoder(io.LimitReader(r.Body, maxQuestion)).Decode(&body); err != nil {
		return nil, fmt.Errorf("the body must be a JSON object with a question: %w", err)
	}
	return chat.Search(r.Context(), body.Question)
}

func listDocuments(chat chats.Chat, _ *http.Request) (any, error) { return chat.Documents() }

// addDocument reads the whole body, which the server has already held to its limit.
func addDocument(chat chats.Chat, r *http.Request) (any, error) {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	return chat.Add(r.Context(), r.PathValue("name"), data)
}

func removeDocument(chat chats.Chat, r *http.Request) (any, error) {
	return true, chat.Remove(r.PathValue("name"))
}

func serveDocumentFile(chat chats.Chat, r *http.Request) (any, error) {
	index, err := strconv.Atoi(r.PathValue("index"))
	if err != nil {
		return nil, err
	}
	return chat.ReadFile(r.PathValue("name"), index)
}
