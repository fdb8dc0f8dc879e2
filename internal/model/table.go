package model

import "unicode/utf8"

const (
	rowSize = PackedSize
	// estimatedTokens is as many as the model was trained on.
	estimatedTokens = 128
	// halfWeightRank is the rank, by frequency, of a word that counts half as much
	// as the rarest. From 100 to 1,000, recall is the same within noise.
	halfWeightRank = 1000
)

// Estimate returns a rough vector for the beginning of a text, from the table.
func (m *Model) Estimate(text string) *Vector {
	sum := new(Vector)
	for _, token := range m.Tokens(text, estimatedTokens) {
		sum.add(m.row(token))
	}
	if m.err != nil {
		return new(Vector)
	}
	sum.normalize()
	return sum
}

func (m *Model) row(token Token) *Vector {
	row := m.rows[token]
	if row == nil {
		var packed [rowSize]byte
		m.read(m.table, int(token), packed[:])
		row = new(Vector)
		row.Unpack(&packed)
		m.rows[token] = row
	}
	return row
}

// distil makes the table. A token's row is the network's output for that token
// alone, less what all tokens have in common, and is shorter for a common word.
func distil(n *network, pieces []string, embeddings []Vector, progress func(done, of int)) []Vector {
	const batch = 64
	var tokens []Token
	for token := firstWord; int(token) < len(pieces); token++ {
		// The model has no use for lone letters, which is all that it has of other scripts.
		if utf8.RuneCountInString(withoutMark(pieces[token])) > 1 {
			tokens = append(tokens, token)
		}
	}
	table := make([]Vector, len(pieces))
	inParallel((len(tokens)+batch-1)/batch, progress, func(w *workspace, i int) {
		own := tokens[i*batch : min((i+1)*batch, len(tokens))]
		texts := make([][]Vector, len(own))
		for j, token := range own {
			texts[j] = []Vector{embeddings[startToken], embeddings[token], embeddings[endToken]}
		}
		for j, states := range n.run(w, texts) {
			table[own[j]] = states[1]
		}
	})

	var common Vector
	for _, token := range tokens {
		common.add(&table[token])
	}
	common.scale(-1 / float32(len(tokens)))
	for _, token := range tokens {
		rank := float32(token-firstWord) + 1 // the vocabulary is in order of frequency
		table[token].add(&common)
		table[token].scale(rank / (rank + halfWeightRank))
	}
	return table
}
