// Flow prints what comes of each kind of control flow, with its functions resumed in the middle now and then.
package main

import (
	"fmt"
	"runtime"
)

type block struct{ cells [9]int }

//go:noinline
func nested(depth int, b block) (sum int) {
outer:
	for i := range 6 {
		for j := i; j < 9; j++ {
			switch {
			case (i+j+depth)%7 == 0:
				continue outer
			case i*j > 20:
				break outer
			case j == 4 && depth > 0:
				runtime.Gosched()
				sum += nested(depth-1, b)
			case j == 3:
				b = block{}
			}
			b.cells[j] += i + depth
			sum = sum*3%1000003 + b.cells[i]
		}
	}
	return sum
}

//go:noinline
func twoWaysIn(n int) (sum int) {
	if n%2 == 0 {
		goto second
	}
first:
	sum += n
second:
	sum, n = sum*2, n-1
	if n > 0 {
		goto first
	}
	return sum
}

//go:noinline
func recovers(cells []int, b *block) (sum int) {
	defer func() { sum, _ = fmt.Println(sum, recover()) }()
	for i := range 5 {
		sum += cells[i]
	}
	return sum + b.cells[0]
}

// deep makes the stack grow.
func deep(n int) int {
	if n == 0 {
		return 0
	}
	return deep(n-1) + n%3
}

func main() {
	fmt.Println(nested(4, block{[9]int{1, 2, 3, 4, 5, 6, 7, 8, 9}}), twoWaysIn(9), twoWaysIn(10), deep(2000))
	fmt.Println(recovers([]int{1, 2}, nil), recovers([]int{1, 2, 3, 4, 5}, nil), recovers(make([]int, 5), &block{}))
}
