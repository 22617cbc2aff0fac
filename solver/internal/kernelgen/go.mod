module github.com/gridmill/gridmill/solver/internal/kernelgen

go 1.26.0
