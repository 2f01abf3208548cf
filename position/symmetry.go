package position

// Symmetry is one of the eight ways to turn or flip a square board. Add 1 to mirror the files, 2 to
// mirror the ranks, and 4 to then swap the two. The rules of Towers are the same under each. Those
// of Çotanak are not, because its captures go by reading order.
type Symmetry uint8

// Symmetries is how many there are, with 0 for no change.
const Symmetries Symmetry = 8

// Of is the image of some cells of a board of the given size.
func (s Symmetry) Of(cells Bitboard, size int) (image Bitboard) {
	for cell := range cells.Cells() {
		file, rank := cell.File(), cell.Rank()
		if s&1 != 0 {
			file = size - 1 - file
		}
		if s&2 != 0 {
			rank = size - 1 - rank
		}
		if s&4 != 0 {
			file, rank = rank, file
		}
		image |= Cell(file, rank).Bit()
	}
	return image
}
