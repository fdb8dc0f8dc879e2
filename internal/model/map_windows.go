package model

import "os"

// mapPart copies the part, since Windows would not let a mapped file be replaced.
func mapPart(file *os.File, offset int64, length int) (data []byte, unmap func(), err error) {
	data = make([]byte, length)
	_, err = file.ReadAt(data, offset)
	return data, func() {}, err
}
