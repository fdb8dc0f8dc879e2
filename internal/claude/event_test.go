package claude

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"
)

func FuzzParse(f *testing.F) {
	payloads, _ := filepath.Glob("../../testdata/payloads/*.json")
	for _, path := range payloads {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
		f.Add(string(data[:len(data)/2]))
	}
	f.Fuzz(func(t *testing.T, stdin string) {
		if e, err := Parse(stdin); err == nil {
			c := &e.Call
			_, _, _ = c.Task()
			_, _ = c.Original()
			_ = []any{e.Feedback(), c.Command(), c.Path(), c.Output(), c.Changes(), c.Duration(), c.Reverse(c.Result("a\r\nb"))}
		}
		var reply struct {
			HookSpecificOutput struct{ AdditionalContext string }
		}
		err := json.Unmarshal(Reply{Context: stdin, Message: "."}.JSON(SessionStart), &reply)
		if got := reply.HookSpecificOutput.AdditionalContext; err != nil || got != stdin && utf8.ValidString(stdin) {
			t.Fatalf("%q reaches the client as %q: %v", stdin, got, err)
		}
	})
}
