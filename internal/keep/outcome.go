package keep

import (
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// outcome says what the ledger means for this checkout.
func (k *look) outcome() Outcome {
	here := k.here()
	o := Outcome{Held: k.held(), Forgotten: map[string][]entry.ID{}}
	repairs := map[string]*Repair{}
	repair := func(it *Item) *Repair {
		if repairs[it.Path] == nil {
			repairs[it.Path] = &Repair{Path: it.Path, Kind: it.Kind}
			o.Repairs = append(o.Repairs, repairs[it.Path])
		}
		return repairs[it.Path]
	}
	for _, it := range k.ledger.Items {
		switch {
		case it.State == owed && here.idle && k.target(it) == here && k.hasEntryFor(it):
			if it.isBulk() {
				it.bulk, _ = disk.Read(k.bulkFile(it), memory.MaxFileSize) // with none there is nothing to write
			}
			repair(it).Add = append(repair(it).Add, it)
		case it.State == forgotten && k.isHere(it) && it.forgets(k.inFiles(it, here).entry(it.key)):
			archived := k.archives(here, it)
			if archived || !it.Reached {
				o.Forgotten[it.Path] = append(o.Forgotten[it.Path], k.inFiles(it, here).entry(it.key).ID)
			}
			// On any other branch the change would be in the way of git's next checkout.
			if archived && here.idle && (here.now.Branch == it.Branch || here.now.Branch == k.refs.main) {
				repair(it).Cut = append(repair(it).Cut, it)
			}
		case it.Returned && it.Checkout == here.place && here.idle:
			repair(it).Cut = append(repair(it).Cut, it)
		case it.restorable() && !it.Told:
			o.Ended = append(o.Ended, it)
		}
	}
	return o
}

// isHere reports whether this checkout's file has an item.
func (k *look) isHere(it *Item) bool {
	if here := k.here(); here.idle && k.ledger.byKey[it.key] == it && !it.isIn(here.place) {
		return false
	} else if here.idle && it.State == holding && it.isIn(here.place) {
		return true
	}
	return k.inFiles(it, k.here()).has(it.key)
}

// hasEntryFor reports whether an owed item can be written. A part never brings its entry back.
func (k *look) hasEntryFor(it *Item) bool {
	whole := k.ledger.byKey[it.whole()]
	return !it.isPart() || whole != nil && whole.State == owed || k.inFiles(it, k.here()).has(it.whole())
}

// held returns the items that hold and are not in this checkout, as the text of their files.
func (k *look) held() (held []Held) {
	var absent []*Item
	for _, it := range slices.Concat(k.here().now.Inherited, k.ledger.Items) {
		whole := k.ledger.byKey[it.whole()]
		forgot := whole != nil && whole.State == forgotten && whole.Written == it.Written
		if own := k.ledger.byKey[it.key]; own != nil && own.State == lifted {
			continue
		}
		if it.holds() && !it.Archived && !it.isBulk() && !forgot && !k.isHere(it) {
			absent = append(absent, it)
		}
	}
	texts := map[Held]*strings.Builder{}
	for _, parts := range byEntry(absent) {
		first := parts[0]
		addsGuard := slices.ContainsFunc(parts, func(it *Item) bool { return it.Guard != "" })
		if first.isPart() && (!addsGuard || !k.inFiles(first, k.here()).has(first.whole())) {
			continue
		}
		file := Held{Path: first.Path, Kind: first.Kind}
		if texts[file] == nil {
			texts[file], held = &strings.Builder{}, append(held, file)
		}
		text, _ := withParts(alone(first), first.Text, parts) // a part that does not fit is left out
		texts[file].WriteString(text)
	}
	for i, file := range held {
		held[i].Text = texts[file].String()
	}
	return held
}

// alone returns a file in which an item's text reads as it did in its own.
func alone(it *Item) *memory.File {
	f := memory.Carry(it.Path, "", "")
	f.Role = it.Kind
	return f
}

// byEntry groups items by their entry. The entry's own item, if there is one, comes first.
func byEntry(items []*Item) (groups [][]*Item) {
	at := map[key]int{}
	for _, it := range items {
		i, known := at[it.whole()]
		switch {
		case !known:
			at[it.whole()], groups = len(groups), append(groups, []*Item{it})
		case it.isPart():
			groups[i] = append(groups[i], it)
		default:
			groups[i] = slices.Insert(groups[i], 0, it)
		}
	}
	return groups
}
