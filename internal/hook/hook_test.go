package hook

import (
	"strings"
	"testing"

	"heed/internal/project/projecttest"
)

func answerTo(t *testing.T, stdin string, args ...string) string {
	t.Chdir(projecttest.New(t, map[string]string{"memory/corrections.md": "- Never push to main\n"}).Cwd)
	var stdout strings.Builder
	Run("heed", args, strings.NewReader(stdin), &stdout)
	return stdout.String()
}

func TestBadInputIsNamed(t *testing.T) {
	for stdin, want := range map[string]string{
		"": "is empty", "[]": "not a JSON object", `{"hook_event_name": "Sto`: "cut off", "{}": "no hook_event_name",
		strings.Repeat(" ", maxEvent+1): "larger than the limit of 16 MB",
	} {
		if got := answerTo(t, stdin); !strings.Contains(got, want) {
			t.Errorf("%.40q is answered by %q", stdin, got)
		}
	}
}

func TestABadFlagDoesNotCostTheBriefing(t *testing.T) {
	got := answerTo(t, `{"hook_event_name": "SessionStart", "session_id": "s"}`, "--agnet", "--dir=.")
	if !strings.Contains(got, "Never push to main") || !strings.Contains(got, "unknown flag --agnet") {
		t.Errorf("the answer is %q", got)
	}
}

func TestAnUnusedEventGetsNoAnswer(t *testing.T) {
	if got := answerTo(t, `{"hook_event_name": "CwdChanged", "session_id": "s"}`); got != "" {
		t.Errorf("the answer is %q", got)
	}
}
