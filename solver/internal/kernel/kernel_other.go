//go:build purego || !(amd64 || arm64)

package kernel

// This build has no vector kernel.
var (
	AVX512 *Set
	AVX2   *Set
	NEON   *Set
)
