package journal

import (
	"time"

	"heed/internal/disk"
)

// LeftOff is where a session stood when it was last heard of.
//
//easyjson:json
type LeftOff struct {
	Time    time.Time
	Session string
	// First and Last are the openings of what was asked, and Ended that of the answer, if one came.
	First, Last, Ended string
}

// LeftOff holds where an agent's last session on a branch stood.
func (j Journal) LeftOff(agent, branch string) Log[LeftOff] {
	return At[LeftOff](j, "leftoff", disk.Key(agent, branch))
}
