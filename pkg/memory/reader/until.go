package reader

import "heed/pkg/memory/entry"

// reportUnreadableEnds reports a last day that was typed in another form, since the entry would never end.
func (r *reading) reportUnreadableEnds() {
	for i := range r.Entries {
		e := &r.Entries[i]
		if last := e.Comment.Get(entry.Until); last != "" && entry.ParseDate(last) == 0 {
			r.fault(e.Line-1, "its last day cannot be read, so this entry never ends", "write it as until:YYYY-MM-DD")
		}
	}
}
