package claude

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

func (m *message) result(kind event.CallKind) event.Result {
	r := event.Result{Status: event.Succeeded, Duration: time.Duration(m.milliseconds) * time.Millisecond}
	switch {
	case m.failure != "":
		r.Status, r.Output = event.Failed, m.failure
	case kind == event.Shell:
		commit := m.response.Get("gitOperation.commit")
		r.Status, r.Output = m.shellStatus(), m.output()
		r.Commit, r.Branch = commit.Get("sha").Str, commit.Get("branch").Str
	case kind == event.Question:
		r.Answers = m.answers()
	case kind != event.Change && m.response.IsObject() && m.response.Get("isError").Bool():
		r.Status = event.Failed
	}
	return r
}

func (m *message) shellStatus() event.Status {
	has := func(key string) bool { return m.response.Get(key).Exists() }
	switch {
	case m.tool == "Monitor", m.response.Get("interrupted").Bool(),
		has("backgroundTaskId"), m.input.Get("run_in_background").Bool():
		return event.Unfinished
	case has("returnCodeInterpretation"), has("exitMeaning"): // such as a grep with no match
		return event.Failed
	}
	return event.Succeeded
}

func (m *message) output() string {
	if m.response.Type == gjson.String {
		return m.response.Str
	}
	stdout, stderr := m.response.Get("stdout").Str, m.response.Get("stderr").Str
	if stderr == "" {
		return stdout
	}
	return stdout + "\n" + stderr
}

func (m *message) answers() (answers []event.Answer) {
	given := m.response.Get("answers")
	if !given.IsObject() {
		given = m.input.Get("answers")
	}
	given.ForEach(func(question, reply gjson.Result) bool {
		a := event.Answer{Question: question.Str, Text: strings.Join(event.JSON(reply.Raw).Values(), ", "), Typed: true}
		for _, asked := range m.input.Get("questions").Array() {
			if asked.Get("question").Str != a.Question {
				continue
			}
			for _, option := range asked.Get("options").Array() {
				label := option.Get("label").Str
				if label == a.Text {
					a.Description = option.Get("description").Str
				}
				a.Typed = a.Typed && !strings.HasPrefix(a.Text+", ", label+", ")
			}
		}
		answers = append(answers, a)
		return true
	})
	return answers
}
