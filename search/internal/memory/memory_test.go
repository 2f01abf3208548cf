package memory

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestABlockIsZeroedAlignedAndFreedOnce(t *testing.T) {
	block, err := Allocate[[8]uint64](MiB + 63)
	if err != nil {
		t.Fatal(err)
	}
	if len(block.Items) != MiB/64 || uintptr(unsafe.Pointer(&block.Items[0]))%64 != 0 {
		t.Errorf("got %d items at %p", len(block.Items), &block.Items[0])
	}
	if slices.ContainsFunc(block.Items, func(item [8]uint64) bool { return item != [8]uint64{} }) {
		t.Error("a new block is not zeroed")
	}
	block.Free()
	block.Free()
	if block.Items != nil {
		t.Error("a freed block still has items")
	}
}

func TestCheckRefusesMoreThanTheMachineHas(t *testing.T) {
	if err := Check(1); err != nil {
		t.Error(err)
	}
	if err := Check(math.MaxInt32); err == nil || !strings.Contains(err.Error(), "this machine can hold") {
		t.Errorf("got %v", err)
	}
}
