package project

import (
	"errors"
	"io/fs"
	"path/filepath"

	"heed/internal/model"
	"heed/internal/problem"
)

// ModelPath returns where the user's model is kept, or nothing if there is no data folder.
func (p *Project) ModelPath() string {
	dir := p.UserDir("XDG_DATA_HOME", ".local/share")
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, model.FileName)
}

// OpenModel returns the user's model. It is nil, with no error, for a user who has none.
func (p *Project) OpenModel() (*model.Model, error) {
	m, err := model.Open(p.ModelPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return m, p.ModelProblem(err)
}

// ModelProblem words an error of the model, if there is one. It is minor, since words still work.
func (p *Project) ModelProblem(err error) error {
	if err == nil {
		return nil
	}
	hint := "run `" + p.Program + " model`; until then heed goes by words alone"
	return problem.In(p.ModelPath(), hint, err).AsMinor()
}
