package cli

import (
	"os"

	"github.com/spf13/cobra"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/history"
	"heed/internal/merge"
	"heed/internal/plain"
	"heed/internal/store"
	"heed/pkg/memory"
)

func (a *app) commit() *cobra.Command {
	var request history.Request
	c := &cobra.Command{
		Use: "commit", Short: "Publish the live logs, and commit the memory's files alone", Args: takes(),
		Example: "heed commit\nheed commit --push -m 'chore: update the memory'",
		RunE: a.writing(func(s *store.Store, _ []string) error {
			done, err := history.Commit(s, request)
			switch {
			case done.Hash != "" && done.Published == 0:
				a.line("Committed %s as %s.", plain.Count(done.Files, "file"), done.Hash)
			case done.Hash != "":
				files, entries := plain.Count(done.Files, "file"), plain.Count(done.Published, "entry")
				a.line("Committed %s as %s, with %s from the live logs.", files, done.Hash, entries)
			case err == nil:
				a.line("Nothing to commit.")
			}
			if done.Pushed {
				a.line("Pushed.")
			}
			for _, path := range done.Untracked {
				a.aside("%s is not in git, so it was left out. Commit it once with git to share it.", plain.Line(path))
			}
			return err
		}),
	}
	c.Flags().StringVarP(&request.Message, "message", "m", "", "use `MESSAGE` for the commit, and for a merge")
	c.Flags().BoolVar(&request.Push, "push", false, "pull and push too, unless that would publish more than memory")
	return c
}

// mergeFile is the merge driver that `heed init` gives git.
func (a *app) mergeFile() *cobra.Command {
	return &cobra.Command{
		Use: merge.Command + " BASE OURS THEIRS PATH", Hidden: true, Args: takes("BASE", "OURS", "THEIRS", "PATH"),
		Short: "Merge three versions of the memory file at PATH by entry, into OURS",
		RunE: func(_ *cobra.Command, args []string) error {
			var versions [3]string
			for i := range versions {
				raw, err := disk.Read(args[i], memory.MaxFileSize)
				if err != nil {
					return err
				}
				versions[i] = raw
			}
			root, _ := os.Getwd() // git runs a driver in the root of the checkout
			m := memory.Around(args[3], git.Find(root))
			defer m.Close()
			merged, err := merge.Bytes(m.File(args[3]), versions[0], versions[1], versions[2])
			if err != nil {
				return err
			}
			return disk.Replace(args[1], merged, false)
		},
	}
}
