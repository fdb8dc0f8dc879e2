package merge

import "heed/pkg/memory"

// Bytes is [File] for a memory file as it is stored, in any encoding that heed reads.
func Bytes(f *memory.File, base, ours, theirs string) (string, error) {
	var texts [3]string
	for i, raw := range [...]string{base, ours, theirs} {
		text, err := f.Decode(raw)
		if err != nil {
			return "", err
		}
		texts[i] = text
	}
	merged := File(f.Source(texts[0]), texts[1], texts[2])
	if merged == "" {
		return "", nil
	}
	if ours == "" {
		return f.Encode(theirs, texts[2], merged)
	}
	return f.Encode(ours, texts[1], merged)
}
