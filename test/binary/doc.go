// Package binary tests heed's behaviour through the real binary and real git,
// in scratch projects. Most tests are scripts under testdata/script.
package binary
