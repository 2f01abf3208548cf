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

type link struct {
	next  *link
	cells block
}

// gathers keeps pointers in its variables while goroutines take turns, its stack moves and garbage is collected.
func gathers() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 200 {
			numbers <- nested(1, block{[9]int{i}})
		}
	}()
	var first link
	last := &first
	for n := range numbers {
		last = &link{last, last.cells}
		last.cells.cells[n%9] += n + deep(n%3000)
		if n%8 == 0 {
			runtime.GC()
		}
	}
	for ; last != nil; last = last.next {
		sum = (3*sum + last.cells.cells[sum%9]) % 1000003
	}
	return sum
}

// slides copies between places that overlap.
//
//go:noinline
func slides(cells []int) []int {
	*(*[6]int)(cells[1:]) = [6]int(cells)
	copy(cells[2:8], cells[:6])
	return cells
}

func main() {
	fmt.Println(gathers(), slides([]int{1, 2, 3, 4, 5, 6, 7, 8}))
	fmt.Println(nested(4, block{[9]int{1, 2, 3, 4, 5, 6, 7, 8, 9}}), twoWaysIn(9), twoWaysIn(10), deep(2000))
	fmt.Println(recovers([]int{1, 2}, nil), recovers([]int{1, 2, 3, 4, 5}, nil), recovers(make([]int, 5), &block{}))
}
