package keep

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/git"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// inherit finds the default branch's corrections and guards that this checkout's branch has never had.
func (k *look) inherit() {
	here := k.here()
	// During a rebase the branch says more than HEAD does.
	branch, tips := here.Branch(), k.refs.tips(onDefault)
	head := cmp.Or(k.refs.local[localPrefix+branch], k.refs.head(here.Checkout))
	basis := head + " " + strings.Join(tips, " ")
	if basis == here.was.Basis {
		return
	}
	// For what the branch had never had at the last look, its new commits are enough.
	lastHead, _, _ := strings.Cut(here.was.Basis, " ")
	before := map[key]bool{}
	for _, it := range here.was.Inherited {
		before[it.key] = lastHead != "" && branch == here.was.Branch
	}
	var since *changes
	had := func(name key) bool {
		if !before[name] {
			return k.lately(head).had(name)
		}
		if since == nil {
			since = k.git.changesIn([]string{head}, []string{lastHead})
		}
		return since.had(name)
	}
	here.now.Basis, here.now.Inherited = basis, nil
	seen := map[key]bool{}
	for _, tip := range tips {
		for _, it := range k.correctionsBeyond(head, tip) {
			// The local and the remote default branch may differ, and a deletion on either counts.
			deleted := func(other string) bool {
				return other != tip && !k.inCommit(it, other).has(it.key) && k.lately(other).removed[it.key]
			}
			if !seen[it.key] && !had(it.key) && !slices.ContainsFunc(tips, deleted) {
				here.now.Inherited = append(here.now.Inherited, it)
			}
			seen[it.key] = true
		}
	}
}

// correctionsBeyond returns the corrections and guards that tip has and head lacks.
func (k *look) correctionsBeyond(head, tip string) (items []*Item) {
	list := []string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=AM", head, tip, "--"}
	switch head {
	case tip:
		return nil
	case "":
		list = []string{"ls-tree", "-r", "-z", "--name-only", tip, "--"}
	}
	var files []*memory.File
	var objects []string
	for _, name := range git.Split(k.git.run("", append(list, k.git.paths...)...)) {
		f := k.memoryFile(name)
		if f != nil && !f.Archived && (f.Role == entry.Correction || f.Role == entry.Knowledge) {
			files, objects = append(files, f), append(objects, object(head, name), object(tip, name))
		}
	}
	k.git.fetch(objects)
	for _, f := range files {
		text := k.git.text(tip, f)
		// Only front matter makes a topic a correction.
		if f.Role == entry.Knowledge && !strings.HasPrefix(text, "---") {
			continue
		}
		old, now := k.compare(f, k.git.text(head, f), text)
		for _, name := range now.beyond(old) {
			if name.Mark == "" && now.entry(name).Kind == entry.Correction {
				it := &Item{key: name, State: holding}
				now.describe(it)
				it.Header, it.Source = "", ""
				items = append(items, it)
			}
		}
	}
	return items
}
