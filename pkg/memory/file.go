package memory

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/memory/entry"
)

// A File is one file of a memory.
type File struct {
	// Path leads from the project's root, with forward slashes.
	Path     string
	Role     entry.Kind
	Archived bool
	Scope    string
	// Stamp is from when the file was last listed, read or written.
	Stamp disk.Stamp
	// Carried marks entries that hold here though this checkout lacks them. They
	// have the path of the file that they will arrive in, and no line.
	Carried bool
	// Forgotten are entries that git has brought back into the file after they
	// were forgotten. They are read as archived.
	Forgotten []entry.ID

	tree     *Tree
	rel      string
	resolved bool   // rel is known not to be a link
	carried  string // the text of a carried file
}

// Carry returns a carried file with the given text.
func Carry(path, scope, text string) *File {
	stamp := disk.Stamp{Size: int64(len(text)), Inode: xxhash.Sum64String(text)}
	return &File{Path: path, Role: entry.Correction, Scope: scope, Stamp: stamp, Carried: true, carried: text}
}

// Carrying returns a carried file with the given text, in f's place and role.
func (f *File) Carrying(text string) *File {
	carried := Carry(f.Path, f.Scope, text)
	carried.Role = f.Role
	return carried
}

// Abs returns where the file is on disk.
func (f *File) Abs() string { return f.tree.abs(f.rel) }

// Exists reports whether anything has the file's name.
func (f *File) Exists() bool {
	_, err := os.Lstat(f.Abs())
	return err == nil
}

func (f *File) resolve() error {
	if f.resolved {
		return nil
	}
	target, err := f.tree.followFile(f.rel)
	if err == nil {
		f.rel, f.resolved = target, true
	}
	return err
}

// Open opens the file for reading its bytes.
func (f *File) Open() (*os.File, error) {
	if err := f.resolve(); err != nil {
		return nil, err
	}
	return f.tree.openFile(f.rel, os.O_RDONLY)
}

// Raw returns the file's bytes. A missing file is empty.
func (f *File) Raw() (string, error) {
	if f.Carried {
		return f.carried, nil
	}
	file, err := f.Open()
	if errors.Is(err, fs.ErrNotExist) {
		f.Stamp = disk.Stamp{}
		return "", nil
	}
	var raw string
	if err == nil {
		defer file.Close()
		raw, f.Stamp, err = disk.ReadOpen(file, MaxFileSize)
	}
	if err != nil {
		return "", problem.In(f.Path, "make it an ordinary, readable file inside the project", err)
	}
	return raw, nil
}

// Text returns the file's text. A missing file is empty.
func (f *File) Text() (string, error) {
	raw, err := f.Raw()
	if err != nil {
		return "", err
	}
	return f.Decode(raw)
}

const (
	bom8    = "\xef\xbb\xbf"
	bom16LE = "\xff\xfe"
	bom16BE = "\xfe\xff"
)

// Decode returns the text of the file's bytes. Without a byte-order mark they
// are taken as they are, so that a write keeps even those that are not UTF-8.
func (f *File) Decode(raw string) (string, error) {
	text := strings.TrimPrefix(raw, bom8)
	if strings.HasPrefix(raw, bom16LE) || strings.HasPrefix(raw, bom16BE) {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), raw)
	}
	// A few NULs are what a crash leaves; the text around them is still good.
	if strings.Count(text, "\x00") > len(text)/8 {
		const what = "is not UTF-8 text: it looks binary, or like UTF-16 without a byte-order mark"
		return "", problem.At(f.Path, 0, "save it as UTF-8", what)
	}
	if strings.Count(text, "\n")+strings.Count(text, "\r")-strings.Count(text, "\r\n") > MaxLines {
		const hint = "split it, or move it out of the memory"
		return "", problem.At(f.Path, 0, hint, "has more than the limit of "+plain.Count(MaxLines, "line"))
	}
	return text, nil
}

// Encode returns text in the encoding of raw, whose text was old.
func (f *File) Encode(raw, old, text string) (string, error) {
	var order unicode.Endianness
	switch {
	case strings.HasPrefix(raw, bom16LE):
		order = unicode.LittleEndian
	case strings.HasPrefix(raw, bom16BE):
		order = unicode.BigEndian
	case !utf8.ValidString(old) && (strings.Contains(old, "\x00") || wideRunes(text) > wideRunes(old)):
		return "", problem.At(f.Path, 0, "save it as UTF-8", "is not UTF-8, and writing to it would mix encodings")
	default:
		return raw[:len(raw)-len(old)] + text, nil
	}
	encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
	if again, _ := encoder.String(old); again != raw && old != "" {
		return "", problem.At(f.Path, 0, "save it as UTF-8", "is damaged UTF-16, or mixes it with another encoding")
	}
	return encoder.String(text)
}

// wideRunes counts the valid characters that take several bytes.
func wideRunes(text string) (n int) {
	for _, r := range text {
		if r >= utf8.RuneSelf && r != utf8.RuneError {
			n++
		}
	}
	return n
}

// Name returns the file's name without its folder.
func (f *File) Name() string { return path.Base(f.Path) }
