package install

import (
	_ "embed"
	"strings"
)

//go:embed skill.md
var skill string

// Skill returns the SKILL.md of the review skill, for the binary called name.
func Skill(name string) string {
	return strings.ReplaceAll(skill, "`heed ", "`"+quote(name)+" ")
}
