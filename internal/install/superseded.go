package install

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"heed/internal/shell"
)

// Superseded reports whether a skill's text is just as an earlier version of
// heed wrote it. init may replace such a file, and one that was edited it may not.
func Superseded(text, program string) bool {
	const firstReviewSkill = "5238195898bb5605b34dd112dd5ec60745c5b19880b8e2b343a7e6b3a4210a1e"
	text = strings.NewReplacer("\r\n", "\n", "`"+shell.Quote(program)+" ", "`heed ").Replace(text)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) == firstReviewSkill
}
