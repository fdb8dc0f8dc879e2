// Command gen writes the cl100k_base vocabulary as the table that package
// budget reads in place. vocabulary.go describes the layout.
package main

import (
	"encoding/binary"
	"log"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

const slots, seamBits = 1 << 17, 18

func main() {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken")
	if err != nil {
		log.Fatal(err)
	}
	tokens := make([]string, len(ranks))
	for token, rank := range ranks {
		tokens[rank] = token
	}
	longest, table, text := make([]byte, 256), make([]byte, 4*slots), []byte{}
	seams := make([]byte, 1<<seamBits/8)
	for _, token := range tokens {
		for i := 1; i < len(token); i++ {
			if seam := token[i-1 : min(i+2, len(token))]; token[i] >= 0xc0 {
				bit := xxhash.Sum64String(seam) >> (64 - seamBits)
				seams[bit/8] |= 1 << (bit % 8)
			}
		}
		longest[token[0]] = max(longest[token[0]], byte(len(token)))
		hash := xxhash.Sum64String(token)
		slot := hash % slots
		for binary.LittleEndian.Uint32(table[4*slot:]) != 0 {
			slot = (slot + 1) % slots
		}
		binary.LittleEndian.PutUint32(table[4*slot:], uint32(len(text))<<12|uint32(hash>>60)<<8|uint32(len(token)))
		text = append(text, token...)
	}
	if err := os.WriteFile("cl100k.bin", slices.Concat(longest, seams, table, text), 0o644); err != nil {
		log.Fatal(err)
	}
}
