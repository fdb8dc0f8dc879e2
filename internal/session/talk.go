package session

import (
	"cmp"

	"heed/internal/plain"
)

// A Turn is what one event adds to the [Talk]. Its texts are masked openings.
type Turn struct {
	// Asked is a prompt that names a subject.
	Asked string `json:",omitempty"`
	// Said is any prompt of a person's but a bare reply, for the daily log.
	Said string `json:",omitempty"`
	// Called says that the agent has used a tool.
	Called bool `json:",omitempty"`
	// Ended is the agent's last message of a turn.
	Ended string `json:",omitempty"`
}

// Talk is where a session's conversation stands.
type Talk struct {
	// First and Last are what was asked. Answer is the answer to Last, and
	// Closing the latest answer to a bare reply after that, such as "thanks".
	First, Last, Answer, Closing string
	// Said is what the person has said, if no tool was used since and the daily log lacks it.
	Said []string
}

func (t *Talk) apply(r *Record) {
	if r.Turn.Called || r.Logged {
		t.Said = nil
	}
	if r.Turn.Said != "" {
		t.Said = last(append(t.Said, r.Turn.Said), 2)
	}
	if r.Turn.Asked != "" {
		t.First, t.Last = cmp.Or(t.First, r.Turn.Asked), r.Turn.Asked
		t.Answer, t.Closing = "", ""
	}
	if t.Answer == "" {
		t.Answer = r.Turn.Ended
	} else if r.Turn.Ended != "" {
		t.Closing = r.Turn.Ended
	}
}

// Ended says how the last request has ended, or nothing if it has no answer.
func (t *Talk) Ended() string {
	if t.Closing == "" || t.Closing == t.Answer {
		return t.Answer
	}
	return plain.Clip(t.Answer, 90) + " […] " + t.Closing
}
