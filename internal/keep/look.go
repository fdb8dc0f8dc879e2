package keep

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/pkg/memory"
)

// A look is one comparison of the clone with its ledger.
type look struct {
	*Clone
	ledger *ledger
	git    *repository
	refs   *refs
	// checkouts begin with this one.
	checkouts []*checkout
	// inCall is set while an agent's git command is open, and byAgent also when what one began has just finished.
	inCall, byAgent bool
	// moved are the places in git that are new, or on another commit.
	moved map[place]bool
	// touched has the paths that changed in a checkout, and everywhere those to read in all places.
	touched, everywhere map[string]bool
	// toRead has, by path, the places in git that may have gained or lost an item.
	toRead   map[string][]place
	watch    *watch
	versions map[string]*version
	// histories has what the new commits of a place did, and recent what all of its newest did.
	histories map[place]*changes
	recent    map[string]*changes
	// found are the items that this look has added.
	found map[*Item]bool
}

// A checkout is a worktree, now and at the last look.
type checkout struct {
	git.Checkout
	place    place
	memory   *memory.Memory
	listed   map[string]*memory.File
	was, now *snapshot
	// idle is false while git is at work there. Its files then say nothing.
	idle bool
	// stopped is set if it is not idle only because git waits for a conflict to be resolved.
	stopped bool
	// changed has the paths that must be read again.
	changed map[string]bool
	texts   map[string]string
}

func (c *Clone) look(l *ledger) (*look, error) {
	inCall := c.agentAtWork()
	k := &look{
		Clone: c, ledger: l, inCall: inCall, byAgent: inCall, watch: &watch{began: time.Now()},
		moved: map[place]bool{}, touched: map[string]bool{}, everywhere: map[string]bool{},
		versions:  map[string]*version{},
		histories: map[place]*changes{}, recent: map[string]*changes{}, found: map[*Item]bool{},
	}
	all := checkouts(c.Memory.Checkout)
	k.watch.addGit(c.Memory.Checkout)
	var err error
	k.refs, err = readRefs(all)
	if err != nil {
		return nil, err
	}
	for p, commit := range k.refs.commits {
		k.moved[p] = commit != l.Commits[p]
	}
	for _, found := range all {
		k.checkouts = append(k.checkouts, k.survey(found))
	}
	k.git = &repository{memory: c.Memory, paths: k.paths(), file: k.memoryFile, texts: map[string]string{}}
	if c.Patience > 0 {
		k.git.deadline = k.watch.began.Add(c.Patience)
	}

	l.drop(k.passedThroughDefault)
	for _, it := range l.Items {
		k.everywhere[it.Path], it.Adopted = k.everywhere[it.Path] || it.Adopted, false
	}
	k.findUncommitted()
	k.findCommitted()
	k.prefetch()
	for _, it := range l.Items {
		was := it.In
		k.locate(it)
		k.judge(it, was)
	}
	k.tidy()
	k.inherit()
	k.nameBlobs()
	l.Commits, l.Checkouts = k.refs.commits, map[place]*snapshot{}
	for _, co := range k.checkouts {
		l.Checkouts[co.place] = co.now
	}
	return k, nil
}

func (k *look) here() *checkout { return k.checkouts[0] }

func (k *look) close() {
	for _, co := range k.checkouts[1:] {
		co.memory.Close()
	}
}

// memoryIn returns the memory as another checkout has it.
func (c *Clone) memoryIn(other git.Checkout) *memory.Memory {
	if other == c.Memory.Checkout {
		return c.Memory
	}
	m := memory.At(other.Root, other)
	m.Dir = c.Memory.Dir
	return m
}

// survey finds which of a checkout's files have changed.
func (k *look) survey(found git.Checkout) *checkout {
	co := &checkout{
		Checkout: found, place: checkoutPlace(found), memory: k.memoryIn(found), idle: idle(found),
		listed: map[string]*memory.File{}, texts: map[string]string{},
	}
	co.was = k.ledger.Checkouts[co.place]
	if co.was == nil {
		co.was = &snapshot{}
	}
	files := k.files(co.memory)
	k.watch.addCheckout(found, files)
	for _, f := range files {
		co.listed[f.Path] = f
	}
	co.now = new(*co.was)
	if !co.idle {
		co.stopped = !exists(found.GitDir, "index.lock")
		co.now.AgentAtWork = co.was.AgentAtWork || k.inCall
		return co
	}
	k.byAgent, co.now.AgentAtWork = k.byAgent || co.was.AgentAtWork, false
	co.now.Head, co.now.Branch, co.now.Files = k.refs.head(found), found.Branch(), map[string]string{}
	co.now.Moves = disk.StampAt(filepath.Join(found.GitDir, "logs", "HEAD")).Size
	changed := map[string]bool{}
	for _, f := range files {
		co.now.Files[f.Path] = ""
		if f.Stamp.Settled(k.watch.began) {
			co.now.Files[f.Path] = f.Stamp.String()
		}
		changed[f.Path] = co.was.Files[f.Path] != f.Stamp.String()
	}
	for _, it := range k.ledger.Items {
		listed := co.listed[it.Path] != nil
		moved := co.now.Head != co.was.Head && (listed || it.holds() && len(it.In) > 0)
		changed[it.Path] = changed[it.Path] || moved || it.Adopted || !listed && it.isIn(co.place)
	}
	maps.DeleteFunc(changed, func(_ string, differs bool) bool { return !differs })
	maps.Copy(k.touched, changed)
	co.changed = changed
	return co
}

// paths returns where the memory's files can be in a commit.
func (k *look) paths() []string {
	paths := []string{k.Memory.Dir, k.Memory.Beside(memory.CoreFile)}
	for name := range k.here().listed {
		if !strings.HasPrefix(name, k.Memory.Dir+"/") && k.Memory.Dir != "." {
			paths = append(paths, name)
		}
	}
	return paths
}

// memoryFile returns the followed file at a path, which need not exist, or nil.
func (k *look) memoryFile(name string) *memory.File {
	for _, co := range k.checkouts {
		if f := co.listed[name]; f != nil {
			return f
		}
	}
	if !k.Memory.HoldsPath(name) || k.Memory.Hidden(name) {
		return nil
	}
	if f := k.Memory.File(path.Clean(name)); k.Follows(f) {
		return f
	}
	return nil
}

// fileOf is [look.memoryFile] for an item, whose file may no longer be listed.
func (k *look) fileOf(it *Item) *memory.File {
	if f := k.memoryFile(it.Path); f != nil {
		return f
	}
	f := k.Memory.File(it.Path)
	f.Role = it.Kind
	return f
}

// text returns a file's text in a checkout. ok is false if it cannot be read, which deletes nothing.
func (co *checkout) text(name string) (text string, ok bool) {
	text, ok = co.texts[name]
	if ok {
		return text, true
	}
	text, err := co.memory.Plain(name).Text()
	if err == nil {
		co.texts[name] = text
	}
	return text, err == nil
}

// version reads an item's file as a commit or a checkout has it.
func (k *look) version(it *Item, source string, read func() string) *version {
	if it.isBulk() {
		return unread(k.fileOf(it), read())
	}
	name := object(source, it.Path)
	if k.versions[name] != nil {
		return k.versions[name]
	}
	text := read()
	if len(text) > largeFile {
		openings := map[uint64]bool{}
		for _, other := range slices.Concat(k.ledger.Items, k.here().now.Inherited, []*Item{it}) {
			openings[other.Opening] = true
		}
		text = blocks(text, func(block string) bool { return openings[openingOf(block)] })
	}
	k.versions[name] = k.parse(k.fileOf(it), text)
	return k.versions[name]
}

func (k *look) inCommit(it *Item, commit string) *version {
	return k.version(it, commit, func() string { return k.git.text(commit, k.fileOf(it)) })
}

func (k *look) inFiles(it *Item, co *checkout) *version {
	return k.version(it, string(co.place), func() string {
		text, _ := co.text(it.Path)
		return text
	})
}

// history returns what the commits that a place has gained since the last look did.
func (k *look) history(p place) *changes {
	if k.histories[p] == nil {
		var known, options []string
		if old := k.ledger.Commits[p]; old != "" {
			known = append(known, old)
		}
		if p.kind() != onDefault {
			known, options = append(known, k.refs.tips(onDefault)...), []string{notAbandoned}
		}
		k.histories[p] = k.git.changesIn([]string{k.refs.commits[p]}, known, options...)
	}
	return k.histories[p]
}

// lately returns what the newest commits up to one did.
func (k *look) lately(commit string) *changes {
	if k.recent[commit] == nil {
		k.recent[commit] = k.git.changesIn([]string{commit}, nil)
	}
	return k.recent[commit]
}
