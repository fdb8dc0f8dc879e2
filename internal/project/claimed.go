package project

import (
	"os"
	"time"

	"heed/internal/session"
)

// findSession gives a command its session where the client does not say which
// that is, or names one that no hook has seen. The hook saw the command coming.
func (p *Project) findSession(args []string) {
	const recently, mostSessions = 10 * time.Minute, 50
	if !p.Log.State().Started.IsZero() {
		return
	}
	own, logs := session.ClaimOf(args), session.All(p.Journal)
	var best session.Claim
	for _, log := range logs[:min(len(logs), mostSessions)] {
		if p.Now.Sub(log.Written()) > recently {
			break
		}
		for _, c := range log.State().Claims {
			fits := c.Args == own.Args || c.Command == own.Command && !c.Exact && best.Args != own.Args
			better := c.Time.After(best.Time) || c.Args == own.Args && best.Args != own.Args
			if fits && better && p.Now.Sub(c.Time) <= recently && p.mayBe(c.Agent) {
				best, p.Session, p.Log = c, log.ID, log
			}
		}
	}
}

// mayBe reports whether the environment leaves room for the command to be that agent's.
func (p *Project) mayBe(agent string) bool { return os.Getenv("HEED_AGENT") == "" || p.Name() == agent }
