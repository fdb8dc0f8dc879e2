package adopt

import (
	"encoding/json"
	"errors"
	"io/fs"

	"heed/internal/disk"
	"heed/internal/problem"
)

// Progress is how far the items have been worked through. It holds their
// hashes, and none of their text.
type Progress struct {
	Done []string `json:"done"`
	// Shown is the last page. It is not done until the reader says so, since a
	// session can end halfway through it.
	Shown []string `json:"shown"`
}

// LoadProgress reads the file at path. A missing one is the beginning.
func LoadProgress(path string) (*Progress, error) {
	const limit = 64 << 20 // millions of items
	progress := &Progress{}
	text, err := disk.Read(path, limit)
	if err == nil {
		err = json.Unmarshal([]byte(text), progress)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, problem.In(path, "--restart begins again", err)
	}
	return progress, nil
}

// Next marks the last page as worked through.
func (p *Progress) Next() { p.Done, p.Shown = append(p.Done, p.Shown...), nil }

// Save writes the progress to path, with page as the last one shown.
func (p *Progress) Save(path string, page Page) error {
	p.Shown = nil
	for _, item := range page.Items {
		p.Shown = append(p.Shown, item.key())
	}
	text, err := json.Marshal(p)
	if err == nil {
		err = disk.Replace(path, string(text), false)
	}
	if err != nil {
		return problem.In(path, "the next page will be this one again", err)
	}
	return nil
}
