//go:build !purego

package train

import (
	"unsafe"

	"example.com/foothold/internal/lanes"
)

//go:noescape
func gatherAVX2(rows *row, terms *term, count int, vector *row)

//go:noescape
func scatterAVX2(rows *row, terms *term, count int, vector *row)

//go:noescape
func dotsAVX2(rows *row, terms *term, count int, vector *row)

//go:noescape
func adamAVX2(weights, gradients, means, squares *row, bytes int, step *adamStep)

func gather(rows []row, terms []term, vector *row) {
	if !lanes.HasAVX2 || len(terms) == 0 {
		portableGather(rows, terms, vector)
		return
	}
	gatherAVX2(&rows[0], &terms[0], len(terms), vector)
}

func scatter(rows []row, terms []term, vector *row) {
	if !lanes.HasAVX2 || len(terms) == 0 {
		portableScatter(rows, terms, vector)
		return
	}
	scatterAVX2(&rows[0], &terms[0], len(terms), vector)
}

func dots(rows []row, terms []term, vector *row) {
	if !lanes.HasAVX2 || len(terms) == 0 {
		portableDots(rows, terms, vector)
		return
	}
	dotsAVX2(&rows[0], &terms[0], len(terms), vector)
}

func adam(weights, gradients, means, squares []row, step *adamStep) {
	if !lanes.HasAVX2 {
		portableAdam(weights, gradients, means, squares, step)
		return
	}
	adamAVX2(&weights[0], &gradients[0], &means[0], &squares[0], len(weights)*int(unsafe.Sizeof(row{})), step)
}
