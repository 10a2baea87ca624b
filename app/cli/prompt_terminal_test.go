package cli

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

func TestTerminalPrompter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		var screen strings.Builder
		prompter := newTerminalPrompter(in, &screen, io.Discard)
		prompt := consent.Prompt{
			Client: "Editor", Verb: "click in your browser", Site: "https://mail.example.com", Action: "Click button “Send”",
			Scopes:  []consent.ScopeLine{{Need: consent.Need{Scope: consent.PageAct, Origin: "https://mail.example.com"}}},
			Choices: []consent.Answer{consent.Deny, consent.Once},
		}
		ask := func(ctx context.Context, typed string, want string) {
			t.Helper()
			synctest.Wait()
			time.Sleep(time.Millisecond)
			go func() {
				time.Sleep(time.Millisecond)
				fmt.Fprint(keyboard, typed)
			}()
			if answer, err := prompter.Ask(ctx, prompt); fmt.Sprint(answer, " ", err) != want {
				t.Errorf("after %q: got %v %v, want %s", typed, answer, err, want)
			}
		}
		briefly := func() context.Context {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			t.Cleanup(cancel)
			return ctx
		}
		ask(t.Context(), "task\n ONCE\r\n", "once <nil>")
		ask(t.Context(), "\n", "deny <nil>")
		fmt.Fprintln(keyboard, "once") // typed ahead
		ask(briefly(), "", "deny context deadline exceeded")
		ask(briefly(), "once\n", "deny context deadline exceeded") // it was meant for the question that has just gone
		for _, part := range []string{"Editor wants to click", "Click button “Send”", "Click and type on this site, as you (page.act https://mail.example.com), new"} {
			if !strings.Contains(screen.String(), part) {
				t.Errorf("missing %q in %s", part, screen.String())
			}
		}
		_ = keyboard.Close()
		ask(t.Context(), "", "deny "+errInputEnded.Error())
		time.Sleep(time.Second)
	})
}

func TestMessagesWaitForTheAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		var screen strings.Builder
		prompter := newTerminalPrompter(in, &screen, &screen)
		fmt.Fprintln(&prompter.log, "before")
		go func() { _, _ = prompter.Ask(t.Context(), consent.Prompt{Choices: []consent.Answer{consent.Deny}}) }()
		synctest.Wait()
		asked := screen.String()
		fmt.Fprintln(&prompter.log, "during")
		if !strings.HasPrefix(asked, "before\n") || screen.String() != asked {
			t.Errorf("while the question waits, the screen is %q", screen.String())
		}
		fmt.Fprintln(keyboard, "deny")
		synctest.Wait()
		fmt.Fprintln(&prompter.log, "after")
		if rest := strings.TrimPrefix(screen.String(), asked); rest != "during\nafter\n" {
			t.Errorf("after the answer came %q", rest)
		}
	})
}
