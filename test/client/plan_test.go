//go:build unix

package client

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"heed/test/rig"
)

// answerPlan has the interactive interface show a plan for approval, and presses a key there.
func answerPlan(t *testing.T, key string) (*machine, rig.Terminal) {
	m := newMachine(t)
	m.Write(".claude/settings.json", `{"showClearContextOnPlanAccept": true}`)
	m.Heed("init")
	api := newAPI(script{turns: []turn{use(call{tool: "ExitPlanMode", input: object{}}), say("Implemented.")}})
	// The client shows the plan from a file, whose random name it tells the model.
	planName := regexp.MustCompile(`\.claude/plans/[\w-]+\.md`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if name := planName.Find(body); name != nil {
			m.Write("../"+filepath.Base(m.Home)+"/"+string(name), "# Keep orders in SQLite\n\nNo server to run.")
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		api.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	term := m.OpenTerminal("env", "ANTHROPIC_BASE_URL="+server.URL, m.client, "--permission-mode", "plan")
	term.Await("SessionStart")
	term.Enter("Plan the storage.")
	// The dialog drops keys that come right after it opens.
	const dialog = "Yes, clear context"
	term.Await(dialog)
	for try := 0; try < 20 && strings.Contains(term.Await(""), dialog); try++ {
		term.Press(key)
		time.Sleep(2 * time.Second)
	}
	return m, term
}

func TestPlanApprovedWithClearContextIsLogged(t *testing.T) {
	m, term := answerPlan(t, "Enter")
	term.Await("Implemented.")
	hasOnce(t, "the log", m.Read(decisionLog), "Approved plan: Keep orders in SQLite")
}

func TestPlanRefusedBeforeClearIsNotLogged(t *testing.T) {
	m, term := answerPlan(t, "Escape")
	term.Enter("/clear")
	time.Sleep(2 * time.Second)
	term.Enter("Say something.")
	term.Await("Implemented.")
	lacks(t, "the log", m.Read(decisionLog), "SQLite")
}
