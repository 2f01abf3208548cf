package submission

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"
	"github.com/ulikunitz/xz/lzma"

	"example.com/foothold/internal/format/deflate64"
)

// What an archive holds counts towards these even if it is left out, since it may have to be decompressed.
const (
	maxSkippedBytes = 1 << 30
	maxSkippedFiles = 200_000
)

// largestWindow is the memory that a decoder may ask for.
const largestWindow = 128 << 20

// isArchive goes by the name alone.
func isArchive(name string) bool {
	return slices.Contains([]string{".zip", ".7z", ".rar", ".tar", ".tgz", ".txz", ".tbz2"}, extension(name)) ||
		extension(strings.TrimSuffix(name, path.Ext(name))) == ".tar" && len(extension(name)) <= len(".zst")
}

// staysWhole tells the libraries, documents and models that are zips inside.
func staysWhole(name string) bool {
	const extensions = ".jar .war .whl .egg .pyz .npz .pt .pth .ckpt .keras " +
		".docx .xlsx .pptx .odt .ods .odp .pages .key"
	return slices.Contains(strings.Fields(extensions), extension(name))
}

// archive is a file that holds others.
type archive struct {
	data *io.SectionReader
	kind archives.Extraction
	// compression is that of a tar, or nil.
	compression archives.Compression
}

// identify goes by the content. [archives.Identify] would try every format, in no fixed order, and some by trial.
func identify(name string, data *io.SectionReader) (a archive, ok bool) {
	if staysWhole(name) {
		return a, false
	}
	a.data = data
	matches := func(format archives.Format) bool {
		const longestHeader = 1 << 20
		var match archives.MatchResult
		err := a.read(func(stream io.Reader) (err error) {
			match, err = format.Match(context.Background(), "", io.LimitReader(stream, longestHeader))
			return err
		})
		return err == nil && match.ByStream
	}
	zstandard := archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderMaxWindow(largestWindow)}}
	for _, compression := range []archives.Compression{archives.Gz{}, archives.Bz2{}, archives.Xz{}, zstandard} {
		if matches(compression) {
			a.kind, a.compression = archives.Tar{}, compression
			return a, matches(a.kind)
		}
	}
	for _, a.kind = range []archives.Extraction{archives.SevenZip{}, archives.Rar{}, archives.Tar{}, archives.Zip{}} {
		if matches(a.kind) {
			return a, true
		}
	}
	return a, extension(name) == ".zip" // A zip is read from its end, and anything may stand before it.
}

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// read hands over the archive from its start. A decoder that panics has met damage, which must not stop a class.
func (a archive) read(use func(io.Reader) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it cannot be decoded: %v", cause)
		}
	}()
	source := io.NewSectionReader(a.data, 0, a.data.Size())
	if a.compression == nil {
		return use(source)
	}
	stream, err := a.compression.OpenReader(source)
	if err != nil {
		return err
	}
	defer stream.Close() //nolint:errcheck // only read
	limited := &io.LimitedReader{R: stream, N: maxSkippedBytes}
	err = use(limited)
	if limited.N == 0 {
		return errTooLarge
	}
	return err
}

// addZipMethods adds those that the library lacks.
var addZipMethods = sync.OnceFunc(func() {
	zip.RegisterDecompressor(9, deflate64.NewReader)
	zip.RegisterDecompressor(14, unzipLZMA)
})

// unzipLZMA turns a zip's header, a version and then the properties, into a .lzma file's, which states no size.
func unzipLZMA(r io.Reader) io.ReadCloser {
	var header [9]byte
	_, _ = io.ReadFull(r, header[:]) // What is missing is missed below.
	known := bytes.NewReader(slices.Concat(header[4:], bytes.Repeat([]byte{0xff}, 8)))
	stream, err := lzma.ReaderConfig{DictCap: largestWindow}.NewReader(io.MultiReader(known, r))
	if err != nil {
		return io.NopCloser(strings.NewReader("")) // The zip's reader finds it too short.
	}
	return io.NopCloser(stream)
}

// walk visits the files in order. Only a zip's can be opened after their visit.
func (a archive) walk(visit func(e entry, statedSize int64) error) error {
	addZipMethods()
	return a.read(func(stream io.Reader) error {
		return a.kind.Extract(context.Background(), stream, func(_ context.Context, f archives.FileInfo) error {
			e := entry{archivePath(f.NameInArchive), f.Mode(), func() (io.ReadCloser, error) { return f.Open() }}
			if strings.HasSuffix(f.NameInArchive, `\`) {
				e.mode |= fs.ModeDir
			}
			if header, ok := f.Header.(*tar.Header); ok && header.Typeflag == tar.TypeLink {
				e.mode |= fs.ModeSymlink
			}
			if header, ok := f.Header.(zip.FileHeader); ok && header.Flags&1 != 0 {
				e.open = func() (io.ReadCloser, error) { return nil, errPassword }
			}
			if e.path == "" {
				return nil
			}
			return visit(e, f.Size())
		})
	})
}

var errPassword = errors.New("it is protected by a password")

// list reads none of a zip's files yet. Other archives can only be read in order, so it reads up to room bytes of them.
func (a archive) list(room int64) (entries []entry, err error) {
	_, isZip := a.kind.(archives.Zip)
	var stated int64
	err = a.walk(func(e entry, size int64) error {
		entries, stated = append(entries, e), stated+min(max(size, 0), maxSkippedBytes+1)
		if !isZip && (stated > maxSkippedBytes || len(entries) > maxSkippedFiles) {
			return errTooLarge
		}
		return nil
	})
	entries = withoutEnvironments(entries)
	if err != nil || isZip {
		return entries, err
	}
	unread := map[string][]int{} // A tar may have a name twice.
	for i, e := range entries {
		if e.mode.IsRegular() && !inClutter(e.path) {
			unread[e.path] = append(unread[e.path], i)
		}
	}
	return entries, a.walk(func(e entry, _ int64) error {
		places := unread[e.path]
		if len(places) == 0 || !e.mode.IsRegular() {
			return nil
		}
		data, err := e.read(room)
		room, unread[e.path] = room-int64(len(data)), places[1:]
		entries[places[0]].open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		return err
	})
}

// archivePath takes Windows's backslashes for the slashes that they should be, and drops parts that say nothing.
func archivePath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	if strings.HasPrefix(name, "/") && len(parts) > 0 {
		return "/" + strings.Join(parts, "/")
	}
	return strings.Join(parts, "/")
}
