package deflate64

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"io"
	"os"
	"testing"
)

// The archive is 7-Zip's. Its file repeats every 50 KiB, which is beyond the reach of plain DEFLATE.
func TestFarMatches(t *testing.T) {
	want := make([]byte, 0, 50<<10)
	for i := range 32 {
		sum := sha256.Sum256([]byte{byte(i)})
		want = append(want, sum[:]...)
	}
	archive, err := zip.OpenReader("testdata/far.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close() //nolint:errcheck // only read
	raw, err := archive.File[0].OpenRaw()
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(NewReader(raw))
	if err != nil || !bytes.Equal(got, bytes.Repeat(want[:cap(want)], 10)) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

// A fixed block: the letter a, then length code 285 with the extra bits 1000, at distance 1.
func TestALongMatch(t *testing.T) {
	got, err := io.ReadAll(NewReader(bytes.NewReader([]byte{0x4b, 0x1c, 0x45, 0x1f, 0x00, 0x00})))
	if err != nil || !bytes.Equal(got, bytes.Repeat([]byte("a"), 1+3+1000)) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

// DEFLATE with no match of 258 bytes is Deflate64 too.
func FuzzReader(f *testing.F) {
	source, err := os.ReadFile("deflate64.go")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(source)
	f.Add([]byte("short"))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = io.CopyN(io.Discard, NewReader(bytes.NewReader(data)), 1<<20) // It must not panic.
		for _, level := range []int{flate.NoCompression, flate.HuffmanOnly} {
			var packed bytes.Buffer
			w, _ := flate.NewWriter(&packed, level)
			_, _ = w.Write(data)
			_ = w.Close()
			got, err := io.ReadAll(NewReader(bytes.NewReader(packed.Bytes())))
			if err != nil || !bytes.Equal(got, data) {
				t.Errorf("level %d: got %d bytes, %v", level, len(got), err)
			}
			if _, err := io.ReadAll(NewReader(bytes.NewReader(packed.Bytes()[:packed.Len()/2]))); err == nil {
				t.Error("half of a stream was taken for the whole")
			}
		}
	})
}
