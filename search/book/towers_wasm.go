package book

// FetchTowers, if it is set, gives the bytes of towers8.book each time that they are needed.
// WebAssembly has no copy built in, since that would be a large part of a page's download.
var FetchTowers func() string

func towersBook() towersFile {
	if FetchTowers == nil {
		return ""
	}
	return towersFile(FetchTowers())
}
