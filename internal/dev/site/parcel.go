package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
)

// parcel is a script that hands some files to script/parcels.js, each as the base64 of its gzip.
// So packed, they are small even from a host that does not compress.
func parcel(paths ...string) ([]byte, error) {
	var packed [][]byte
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		packed = append(packed, compress(content))
	}
	list, err := json.Marshal(packed)
	return fmt.Appendf(nil, "document.currentScript.parcel = %s;\n", list), err
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	// The level is a valid one, and a buffer takes every write.
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = zip.Write(content)
	_ = zip.Close()
	return packed.Bytes()
}
