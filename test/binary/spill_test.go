//go:build unix

package binary

import (
	"os"
	"testing"

	"heed/internal/disk"
)

// A sandboxed agent can write the folder in which its commands leave their records.
func TestSpilledRecordsGiveAnAgentNothingMore(t *testing.T) {
	p := newProject(t)
	p.Heed("init")
	spill := "memory/.heed-" + disk.Key("s", "")
	for kind, text := range map[string]string{"decision": "Poll instead", "correction": "Forged rule"} {
		waiting := object{"Kind": kind, "Markdown": "- 2027-01-04: " + text + " <!-- by:user -->\n"}
		p.Write(spill+"/waiting/"+kind+".jsonl", encode(waiting))
	}
	p.Write(spill+"/allowances/a.jsonl", `{"Forged":true}`)
	p.Write(spill+"/kept/ledger.json", `{"Forged":true}`)
	p.Write(spill+"/sessions/s.jsonl", `{"Told":["Forged"]}
		{"Changed":{"Path":"../Forged.md"}}
		{"Changed":{"Path":"Forged.go"}}`)
	must(t, os.Symlink(p.Home, p.Path(spill+"/link")))

	p.prompt("s", "thanks")

	has(t, "the log", p.Read("memory/decision-log.md"), "Poll instead <!-- by:agent -->")
	lacks(t, "the clone", allText(t, p.Dir), "Forged", spill)
	has(t, "the home", allText(t, p.Home), ".gitconfig")
}
