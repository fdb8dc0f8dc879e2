package install

import (
	_ "embed"
	"strings"

	"heed/internal/shell"
)

var (
	//go:embed skills/heed-adopt.md
	adoptSkill string
	//go:embed skills/heed-review.md
	reviewSkill string
)

// A SkillText is the SKILL.md of one skill, which goes in a folder of its name.
type SkillText struct{ Name, Text string }

// Skills returns heed's skills, for the binary called program.
func Skills(program string) []SkillText {
	named := strings.NewReplacer("`heed ", "`"+shell.Quote(program)+" ")
	return []SkillText{{"heed-adopt", named.Replace(adoptSkill)}, {"heed-review", named.Replace(reviewSkill)}}
}
