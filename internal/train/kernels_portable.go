//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package train

var gather, scatter, dots, adam = portableGather, portableScatter, portableDots, portableAdam
