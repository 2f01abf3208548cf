package textfile

import (
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// DOSPages are the code pages in which Windows writes the names in a zip: American, Western, Central European,
// Turkish and Russian. The zip format's own comes first.
func DOSPages() []Encoding {
	return []Encoding{charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, turkishDOS{}, charmap.CodePage866}
}

// turkishDOS is code page 857, which x/text lacks. It is 850 with a few letters changed, and is only ever decoded.
type turkishDOS struct{ encoding.Encoding }

func (turkishDOS) NewDecoder() *encoding.Decoder {
	western, turkish := []rune("ìÿ×ƒªºðÐÞýÝ"), []rune("ıİŞşĞğºª×ìÿ")
	change := runes.Map(func(r rune) rune {
		if i := slices.Index(western, r); i >= 0 {
			return turkish[i]
		}
		return r
	})
	return &encoding.Decoder{Transformer: transform.Chain(charmap.CodePage850.NewDecoder(), change)}
}
