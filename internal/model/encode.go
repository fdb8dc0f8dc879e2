package model

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// MaxTokens is the most that the reference implementation reads of a text.
const MaxTokens = positions - 2

// Encode returns the network's vector for each text, given as at most
// [MaxTokens] tokens. The time grows with their total.
func (m *Model) Encode(texts ...[]Token) []Vector {
	vectors := make([]Vector, len(texts))
	n, embedded := m.loadNetwork(), make([][]Vector, len(texts))
	for i, tokens := range texts {
		embedded[i] = m.embed(tokens)
	}
	if m.err != nil {
		return vectors
	}
	cuts := batches(embedded)
	inParallel(len(cuts)-1, nil, func(w *workspace, i int) {
		for j, states := range n.run(w, embedded[cuts[i]:cuts[i+1]]) {
			mean := &vectors[cuts[i]+j]
			for k := range states {
				mean.add(&states[k])
			}
			mean.normalize()
		}
	})
	return vectors
}

// embed returns the network's input for a text: a row for each token, between the two markers.
func (m *Model) embed(tokens []Token) []Vector {
	marked := append(append([]Token{startToken}, tokens[:min(len(tokens), MaxTokens)]...), endToken)
	rows := make([]Vector, len(marked))
	for i, token := range marked {
		m.read(m.embeddings, int(token), bytesOf(rows[i][:]))
	}
	return rows
}

func (m *Model) loadNetwork() *network {
	if m.network != nil || m.err != nil {
		return m.network
	}
	sealed, unmap, err := mapPart(m.file, m.weights.offset, m.weights.size+sumSize)
	if err != nil {
		m.err = err
		return nil
	}
	m.unmap = unmap
	if !intact(sealed, m.weights.offset) {
		m.err = ErrDamaged
		return nil
	}
	m.network = networkIn(floatsOf(sealed[:m.weights.size]), int(m.layers))
	return m.network
}

// batches returns where to cut texts so that each processor has a like share.
// The texts of a batch pass through the weights together.
func batches(texts [][]Vector) (cuts []int) {
	const largest = 256 // rows, which then stay in the processor's cache
	total := 0
	for _, rows := range texts {
		total += len(rows)
	}
	share := min(total/runtime.GOMAXPROCS(0)+1, largest)
	done := 0
	for i, rows := range texts {
		if i == 0 || done+len(rows)/2 >= len(cuts)*share {
			cuts = append(cuts, i)
		}
		done += len(rows)
	}
	return append(cuts, len(texts))
}

// inParallel does jobs 0 to n-1 on all processors. progress may be nil.
func inParallel(n int, progress func(done, of int), do func(w *workspace, job int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for worker := range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			w := new(workspace)
			for job := int(taken.Add(1)) - 1; job < n; job = int(taken.Add(1)) - 1 {
				do(w, job)
				if worker == 0 && progress != nil {
					progress(job+1, n)
				}
			}
		})
	}
	workers.Wait()
	if progress != nil {
		progress(n, n)
	}
}
