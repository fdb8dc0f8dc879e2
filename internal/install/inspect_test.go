package install

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestFindRecognisesHandWrittenCommands(t *testing.T) {
	for command, want := range map[string]bool{
		"heed": true, "hook": true, "~/go/bin/hook": true, "exec heed": true, "heed || true": true,
		"heed --agent pricing": true, "HEED_TASK='set prices' heed": true, `"$HOME/my tools/heed"`: true,
		`C:\tools\heed.exe`: true, "heed 2>/dev/null": true,
		"heed commit --push": false, "echo heed": false, "./scripts/hook": false,
		"heedless": false, "A=1": false, "": false,
	} {
		encoded, err := json.Marshal(command)
		must(t, err)
		found := Find(fmt.Appendf(nil, `{"hooks": {"Stop": [{"hooks": [{"command": %s}]}]}}`, encoded))
		if got := len(found) == 1; got != want {
			t.Errorf("%q: recognised = %v, want %v", command, got, want)
		}
	}
}
