package claude

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"heed/internal/past"
)

// projectsDir returns the folder that has a folder for each launch directory.
func projectsDir(home string) string { return filepath.Join(userDir(home), "projects") }

// folderName returns the name of a launch directory's folder. Of a very long
// one it returns the part that comes before the client's hash.
func folderName(dir string) string {
	const longest = 200
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if r := rune(unit); r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			name = append(name, byte(r))
		} else {
			name = append(name, '-')
		}
	}
	return string(name[:min(len(name), longest)])
}

// Transcripts lists the sessions that the client keeps for a project.
func (Client) Transcripts(project past.Project) ([]past.Transcript, error) {
	top := projectsDir(project.Home)
	folders, err := os.ReadDir(top)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var transcripts []past.Transcript
	for _, folder := range folders {
		below := func(root string) bool { return strings.HasPrefix(folder.Name(), folderName(root)) }
		if !slices.ContainsFunc(project.Roots, below) {
			continue
		}
		files, _ := os.ReadDir(filepath.Join(top, folder.Name())) // what is no folder has no sessions
		for _, file := range files {
			path := filepath.Join(top, folder.Name(), file.Name())
			info, err := file.Info()
			if err != nil || filepath.Ext(path) != ".jsonl" {
				continue
			}
			transcripts = append(transcripts, past.Transcript{
				Path: path, Modified: info.ModTime(),
				Read: readerOf(path, project, false), ReadCalls: readerOf(path, project, true),
			})
		}
	}
	return transcripts, err
}

// A record is the top level of a transcript's line.
type record struct {
	kind, subtype, operation string
	agent, cwd, branch       string
	// notTyped marks a user record that the client or an agent wrote.
	notTyped, sidechain bool
	// denied marks the result of a call that a rule or a hook did not let run.
	denied                                         bool
	at, message, result, attachment, data, content gjson.Result
}

// readRecord passes over a line once, since most of it is a tool's output.
func readRecord(line gjson.Result) (r record) {
	line.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "subtype":
			r.subtype = value.Str
		case "operation":
			r.operation = value.Str
		case "agentId":
			r.agent = value.Str
		case "cwd":
			r.cwd = value.Str
		case "gitBranch":
			r.branch = value.Str
		case "timestamp":
			r.at = value
		case "isSidechain":
			r.sidechain = value.Bool()
		case "isMeta", "isCompactSummary", "hookText":
			r.notTyped = r.notTyped || value.Bool()
		case "planContent":
			r.notTyped = true
		case "origin":
			r.notTyped = r.notTyped || !human(value)
		case "toolDenialKind":
			r.denied = true
		case "message":
			r.message = value
		case "toolUseResult":
			r.result = value
		case "attachment":
			r.attachment = value
		case "data":
			r.data = value
		case "content":
			r.content = value
		}
		return true
	})
	return r
}

// human reports whether an origin is a person. Older versions record none.
func human(origin gjson.Result) bool { return cmp.Or(origin.Get("kind").Str, "human") == "human" }
