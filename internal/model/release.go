package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"heed/internal/disk"
	"heed/internal/problem"
)

// A Release is one revision of a model on the hub. Nothing is used unless it
// has the release's checksum, wherever it came from.
type Release struct {
	Name, Revision      string
	Vocabulary, Weights File
}

// A File is one file of a release.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Pinned returns the release that heed's weights and limits were chosen for.
func Pinned() Release {
	return Release{
		Name:     Name,
		Revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		Vocabulary: File{
			Name: "vocab.txt", Size: 231_508,
			SHA256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
		},
		Weights: File{
			Name: "model.safetensors", Size: 90_868_376,
			SHA256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
		},
	}
}

// FromFolder reads the release from a folder that holds its two files.
func (r Release) FromFolder(folder string) (Published, error) {
	hint := fmt.Sprintf("copy %s and %s there from %s", r.Vocabulary.Name, r.Weights.Name, r.page())
	return r.collect(func(f File) ([]byte, error) {
		path := filepath.Join(folder, f.Name)
		text, err := disk.Read(path, 2*f.Size+1<<20)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, problem.At(path, 0, hint, "there is no such file")
		} else if err != nil {
			return nil, problem.In(path, hint, err)
		}
		data := []byte(text)
		if f == r.Vocabulary { // git on Windows changes its line ends
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		if err := f.check(data); err != nil {
			return nil, problem.In(path, hint, err)
		}
		return data, nil
	})
}

func (r Release) page() string { return defaultEndpoint + "/" + r.Name + "/tree/" + r.Revision }

func (r Release) collect(get func(File) ([]byte, error)) (Published, error) {
	vocabulary, err := get(r.Vocabulary)
	if err != nil {
		return Published{}, err
	}
	weights, err := get(r.Weights)
	return Published{vocabulary, weights}, err
}

func (f File) check(data []byte) error {
	sum := sha256.Sum256(data)
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("it is a Git LFS pointer, not the file itself")
	case int64(len(data)) < f.Size:
		return fmt.Errorf("it has only %d of the expected %d bytes", len(data), f.Size)
	case hex.EncodeToString(sum[:]) != f.SHA256:
		return errors.New("its checksum is not that of the published file")
	}
	return nil
}
