package keep

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"heed/internal/disk"
)

// Identity names a folder in a way that another one at the same path does not
// share, and that lasts when it is moved. It is empty if there is no such folder.
// Where the system does not say when a folder was made, that takes a [Mark].
func Identity(dir string) string {
	info, err := os.Stat(dir)
	if err != nil {
		return ""
	}
	// Inodes are used again at once, so one alone says nothing.
	inode := strconv.FormatUint(disk.StampOf(info).Inode, 36)
	if born, known := Born(dir); known {
		return inode + "." + strconv.FormatInt(born.UnixNano(), 36)
	}
	return inode + "." + readLine(dir, markFile)
}

// Born returns when a file or folder was made, where the file system keeps that.
func Born(path string) (born time.Time, known bool) {
	nanoseconds := birthTime(path)
	return time.Unix(0, nanoseconds), nanoseconds > 0
}

const markFile = ".heed-id"

// Mark puts a random name into a folder, if its [Identity] needs one.
func Mark(dir string) {
	if _, known := Born(dir); known {
		return
	}
	if file, err := os.OpenFile(filepath.Join(dir, markFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
		_, _ = file.WriteString(strconv.FormatUint(rand.Uint64(), 36) + "\n") // the inode is then all there is
		_ = file.Close()
	}
}
