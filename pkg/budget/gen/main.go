// Command gen writes the cl100k_base vocabulary as the table that package
// budget reads in place. vocabulary.go describes the layout.
package main

import (
	"encoding/binary"
	"log"
	"os"

	"github.com/cespare/xxhash/v2"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

const slots = 1 << 17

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
	for _, token := range tokens {
		longest[token[0]] = max(longest[token[0]], byte(len(token)))
		hash := xxhash.Sum64String(token)
		slot := hash % slots
		for binary.LittleEndian.Uint32(table[4*slot:]) != 0 {
			slot = (slot + 1) % slots
		}
		binary.LittleEndian.PutUint32(table[4*slot:], uint32(len(text))<<12|uint32(hash>>60)<<8|uint32(len(token)))
		text = append(text, token...)
	}
	if err := os.WriteFile("cl100k.bin", append(append(longest, table...), text...), 0o644); err != nil {
		log.Fatal(err)
	}
}
