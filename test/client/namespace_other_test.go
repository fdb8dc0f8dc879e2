//go:build unix && !linux

package client

import "testing"

// Only Linux has network namespaces.
func runInNamespace() (status int, ok bool) { return 0, false }

func runInsideNamespace(m *testing.M) int { return m.Run() }
