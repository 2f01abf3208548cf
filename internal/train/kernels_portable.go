//go:build !amd64 || purego

package train

var gather, scatter, dots, adam = portableGather, portableScatter, portableDots, portableAdam
