package doctor

import (
	"heed/internal/model"
	"heed/internal/problem"
)

// model reads all of the model, since an event finds damage only where it reads.
func (e *examination) model() {
	m, err := e.OpenModel()
	if m != nil {
		defer m.Close()
		err = e.ModelProblem(m.Verify())
	}
	switch {
	case err != nil:
		e.report(problem.New(problem.Hint(err), "%s", err.Error())) // not minor here
	case m == nil:
		e.pass("search goes by words alone; `" + e.Program + " model` adds search by meaning")
	default:
		e.pass("search goes by words and meaning, with " + model.Name)
	}
}
