package memory

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	system "github.com/pbnjay/memory"
)

// limit is the bytes of physical memory, or a container's share if that is less.
func limit() uint64 {
	most := system.TotalMemory()
	if most == 0 {
		most = math.MaxUint64
	}
	if share, err := memlimit.FromCgroup(); err == nil {
		most = min(most, share)
	}
	return most
}
