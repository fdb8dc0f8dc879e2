package wire_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"heed/internal/client/clienttest"
	"heed/internal/client/wire"
	"heed/pkg/event"
)

func TestPatch(t *testing.T) {
	for body, want := range map[string]string{
		"*** Add File: a b.txt\n+1\n+*** Delete File: quoted\n":             `b.txt="1\n*** Delete File: quoted\n"`,
		"*** Update File: a\n@@ f()\n k\n-x\n+y\n@@\n+z\n*** End of File\n": `a:"k\nx\n">"k\ny\n":"">"z\n"`,
		"*** Update File: a\r\n-x\r\n+y\r\n":                                `a:"x\n">"y\n"`,
		"*** Add File: a\n+1\n  *** Delete File: b \n":                      `a="1\n" b=gone`,
		"*** Update File: a\n*** Move to: b\n":                              "a=gone b",
	} {
		e := &event.Event{Kind: event.BeforeCall, Call: wire.Patch("*** Begin Patch\n" + body + "*** End Patch\n")}
		if got := clienttest.Line(e); !strings.HasSuffix(got, " "+want) {
			t.Errorf("%q: got %s, want %s", body, got, want)
		}
	}
}

func TestFeedbackIsNotThePersons(t *testing.T) {
	reason := wire.AsFeedback("remember: write a changelog")
	for prompt, want := range map[string]event.Author{
		reason: event.Client, "Another hook's reason\n" + reason: event.Client,
		"What is stop hook feedback?": event.Person,
	} {
		if got := wire.AuthorOf(prompt); got != want {
			t.Errorf("%q: got %v, want %v", prompt, got, want)
		}
	}
}

func TestLastRecordIsWholeAndNotAQuotation(t *testing.T) {
	const mark = `"type":"a"`
	for tail, want := range map[string]int64{
		`{"type":"a","n":1}` + "\n" + `{"text":"\"type\":\"a\"","n":2}` + "\n": 1,
		`cut off,"type":"a","n":1}` + "\n":                                     0,
		`{"type":"a","n":1`:                                                    0,
	} {
		if got := wire.LastRecord(tail, mark).Get("n").Int(); got != want {
			t.Errorf("%q: got %d, want %d", tail, got, want)
		}
	}
}

func TestOneOfManyFindsAKeyUnset(t *testing.T) {
	clienttest.Isolate(t)
	var first atomic.Int32
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if wire.Swap("table", "key", 1) == 0 {
				first.Add(1)
			}
		})
	}
	if all.Wait(); first.Load() != 1 {
		t.Errorf("%d callers were the first", first.Load())
	}
}
