package hook

import (
	"os"
	"path/filepath"
	"slices"

	"heed/internal/client"
	"heed/internal/project"
	"heed/internal/shell"
	"heed/pkg/event"
)

// implied handles an event that the client does not send, if there is one.
func (r *run) implied(e *event.Event, options project.Options) event.Reply {
	if e == nil {
		return event.Reply{}
	}
	h, err := open(e, options)
	if err != nil {
		return event.Reply{} // the message's own event reports it
	}
	defer h.project.Close()
	h.store.View.Patience = patience
	out := h.answer(r.extend)
	h.closeInbox(out.Injection)
	return out.Reply
}

// exportEnvironment lets the agent's commands find heed, and this memory.
func exportEnvironment(p *project.Project) error {
	exporter, can := p.Client.(client.Exporter)
	if !can {
		return nil
	}
	lines := "export " + project.LaunchVariable + "=" + shell.Quote(p.Launch) + "\n"
	if p.Dir != "" {
		lines += "export HEED_DIR=" + shell.Quote(p.NamedDir()) + "\n"
	}
	if p.Name() != "" {
		lines += "export HEED_AGENT=" + shell.Quote(p.Name()) + "\n"
	}
	program, _ := os.Executable()
	if filepath.IsAbs(os.Args[0]) { // it may be a link, whose name is the one in use
		program = os.Args[0]
	}
	if dir := filepath.Dir(program); !slices.Contains(filepath.SplitList(os.Getenv("PATH")), dir) {
		lines += `export PATH="$PATH":` + shell.Quote(dir) + "\n"
	}
	return exporter.Export(lines)
}
