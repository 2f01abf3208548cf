//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package position

func towersInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	return portableInfluence(own, enemy, empty)
}

func towersPlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	return portablePlacements(own, enemy, empty)
}

func towersReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	return portableReplies(own, enemy, empty, moves)
}
