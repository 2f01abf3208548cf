//go:build !wasm

package book

import _ "embed"

// builtInTowers is made by `foothold book --from`.
//
//go:embed towers8.book
var builtInTowers string

func towersBook() towersFile { return towersFile(builtInTowers) }
