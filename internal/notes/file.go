package notes

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/git"
	"heed/internal/plain"
	"heed/pkg/memory"
)

// A note's file is memory/.notes/AGENT/ID.md:
//
//	From: pricing
//	Sent: 2027-01-04T14:20:00Z
//
//	Prices change on Monday

// Folder returns the path of the published notes. It is hidden, so no note is read as an entry.
func Folder(m *memory.Memory) string { return path.Join(m.Dir, ".notes") }

func (b Box) file(agent, id string) *memory.File {
	return b.Memory.Plain(path.Join(Folder(b.Memory), agent, id+".md"))
}

// mostFiles bounds what a repository can make an event read.
const mostFiles = 1000

func (b Box) fileIDs(agent string) (ids []string) {
	folder := b.Memory.Plain(path.Join(Folder(b.Memory), agent))
	if !folder.Exists() {
		return nil
	}
	dir, err := folder.Open()
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(mostFiles)
	for _, name := range names {
		if id, ok := strings.CutSuffix(name, ".md"); ok && id != "" && id[0] != '.' {
			ids = append(ids, id)
		}
	}
	return ids
}

const lockWait = time.Second

func (b Box) writeFile(agent string, n Note) error {
	w, err := b.file(agent, n.ID).Lock(lockWait)
	if err != nil {
		return err
	}
	defer w.Unlock()
	text := "From: " + n.From + "\nSent: " + n.Sent.Format(time.RFC3339) + "\n\n" + n.Text + "\n"
	_, _, err = w.Change(func(string) (string, error) { return text, nil })
	return err
}

func (b Box) removeFile(agent, id string) error {
	w, err := b.file(agent, id).Lock(lockWait)
	if err != nil {
		return err
	}
	defer w.Unlock()
	return w.Remove()
}

// parse reads a file, which anybody may have written.
func parse(id, text string) Note {
	n := Note{ID: id, Published: true}
	text = strings.ReplaceAll(text[:min(len(text), maxSize/2)], "\r\n", "\n")
	if head, body, ok := strings.Cut(text, "\n\n"); ok && strings.HasPrefix(head, "From: ") {
		from, sent, _ := strings.Cut(strings.TrimPrefix(head, "From: "), "\nSent: ")
		n.From, text = plain.Clip(memory.SafeLine(from), 80), body
		n.Sent, _ = time.Parse(time.RFC3339, strings.TrimSpace(sent))
	}
	n.From, n.Sent, n.Text = cmp.Or(n.From, "the repository"), n.Sent.Local(), memory.SafeLine(text)
	return n
}

// deletedInGit returns the ids of the notes whose file a commit on any branch has deleted.
func (b Box) deletedInGit(agent string, notes []Note) map[string]bool {
	published := slices.DeleteFunc(slices.Clone(notes), func(n Note) bool { return !n.Published })
	if len(published) == 0 || !b.Memory.Checkout.Exists() {
		return nil
	}
	oldest := slices.MinFunc(published, func(a, b Note) int { return a.Sent.Compare(b.Sent) })
	since := max(oldest.Sent.AddDate(0, 0, -1).Unix(), 0) // clocks differ
	command := git.Command{Dir: b.Memory.Root, Deadline: time.Now().Add(time.Second)}
	out, _ := command.Run("log", "--branches", "--remotes", "--full-history", "--max-age="+strconv.FormatInt(since, 10),
		"--diff-filter=D", "--no-renames", "--name-only", "--format=", "-z", "--", path.Join(Folder(b.Memory), agent))
	deleted := map[string]bool{}
	for _, file := range git.Split(out) {
		deleted[strings.TrimSuffix(path.Base(file), ".md")] = true
	}
	return deleted
}

// TakeIn keeps the notes that a fetched ref has and the work tree lacks, so that
// they are delivered also where the branch cannot be moved on yet.
func (b Box) TakeIn(ref string) error {
	listing, _ := git.Run(b.Memory.Root, "ls-tree", "-r", "-z", "--name-only", ref, "--", Folder(b.Memory))
	var files, objects []string
	for _, file := range git.Split(listing) {
		agent, id := path.Base(path.Dir(file)), strings.TrimSuffix(path.Base(file), ".md")
		f := b.file(agent, id)
		if f.Path == file && len(files) < mostFiles && !f.Exists() && !b.wasDelivered(agent, id) {
			files, objects = append(files, file), append(objects, ref+":"+file)
		}
	}
	texts, err := git.Blobs(b.Memory.Root, objects)
	if err != nil {
		return err
	}
	for i, file := range files {
		n := parse(strings.TrimSuffix(path.Base(file), ".md"), texts[i])
		if err := b.keep(path.Base(path.Dir(file)), n); err != nil {
			return err
		}
	}
	return nil
}
