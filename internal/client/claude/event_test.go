package claude

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"heed/pkg/event"
)

func FuzzParse(f *testing.F) {
	payloads, _ := filepath.Glob("../../../testdata/payloads/*.json")
	for _, path := range payloads {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
		f.Add(string(data[:len(data)/2]))
	}
	f.Fuzz(func(t *testing.T, stdin string) {
		if e, err := ParseAs("", stdin); err == nil {
			for _, f := range e.Call.Files {
				if f.Original != nil {
					_, _ = f.Original()
				}
				_ = f.Reverse(f.Apply("a\r\nb"))
			}
		}
		var reply struct {
			HookSpecificOutput struct{ AdditionalContext string }
		}
		out := Client{}.Encode(&event.Event{Name: SessionStart}, event.Reply{Context: stdin, Message: "."})
		err := json.Unmarshal(out, &reply)
		if got := reply.HookSpecificOutput.AdditionalContext; err != nil || got != stdin && utf8.ValidString(stdin) {
			t.Fatalf("%q reaches the client as %q: %v", stdin, got, err)
		}
	})
}
