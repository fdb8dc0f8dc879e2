package hook

import (
	"time"

	"heed/internal/effect"
	"heed/internal/engine"
	"heed/internal/history"
)

// A failed push or fetch is told as a notice. It is no fault of the hook's, which
// doctor would go on showing after the next one has worked.

func (h *hook) commit(e effect.Commit, extend func(time.Duration)) error {
	extend(commitDeadline)
	// Git is stopped before the hook is, so that the failure gets on record.
	request := history.Request{Push: e.Push, Deadline: time.Now().Add(commitDeadline - 2*deadline)}
	_, err := history.Commit(h.store, request)
	if err == nil || !e.Push || !h.project.Memory.Checkout.Exists() {
		return err
	}
	h.noticeSync("pushing the memory failed: ", err)
	return nil
}

func (h *hook) takeIn(extend func(time.Duration)) {
	extend(history.TakeInTime + deadline)
	if err := history.TakeIn(h.store); err != nil {
		h.noticeSync("other clones' memory was not taken in: ", err)
	}
	extend(deadline)
}

func (h *hook) noticeSync(what string, err error) {
	h.store.Notices = append(h.store.Notices, what+engine.FaultLine(err)+"; see `"+h.project.Program+" doctor`")
}
