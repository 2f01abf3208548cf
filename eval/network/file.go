package network

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"

	"example.com/foothold/position"
)

// header begins a file of weights. The rows follow, and all numbers are little-endian.
type header struct {
	Magic [8]byte
	// Version changes with the meaning or the place of any weight.
	Version uint16
	Shape   shape
	// Checksum is the CRC-32 of the rows.
	Checksum uint32
}

type shape struct {
	Game, Size  uint8
	Rows, Width uint16
}

const (
	magic      = "FOOTHOLD"
	headerSize = 20
	fileSize   = headerSize + 2*Rows*Width

	// The versions are what [Network.Encode] and [Network.Fold] write.
	plainVersion, foldedVersion = 1, 2
)

func shapeOf(game position.Game) shape { return shape{uint8(game), position.MaxSize, Rows, Width} }

var (
	//go:embed towers.weights
	towersWeights []byte
	//go:embed cotanak.weights
	cotanakWeights []byte

	builtIn = [...]func() *Network{position.Cotanak: lazily(cotanakWeights), position.Towers: lazily(towersWeights)}
)

func lazily(content []byte) func() *Network {
	return sync.OnceValue(func() *Network {
		n, err := DecodeAny(content)
		if err != nil {
			panic("the embedded weights: " + err.Error())
		}
		return n
	})
}

// BuiltIn is the network that Foothold plays a game with. Do not change it.
func BuiltIn(game position.Game) *Network { return builtIn[game]() }

// Embedded is the [BuiltIn] network of Towers.
func Embedded() *Network { return BuiltIn(position.Towers) }

// Load reads a file of weights for Towers, or is [Embedded] for an empty path. An error names the file.
func Load(path string) (*Network, error) {
	if path == "" {
		return Embedded(), nil
	}
	return load(path, Decode)
}

// LoadAny reads a file of weights for either game. An error names the file.
func LoadAny(path string) (*Network, error) { return load(path, DecodeAny) }

func load(path string, decode func([]byte) (*Network, error)) (*Network, error) {
	content, err := readStart(path)
	var n *Network
	if err == nil {
		n, err = decode(content)
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the weights in %s: %w", path, err)
	}
	return n, nil
}

// readStart reads no more of a file than shows it to be too long. A pipe could block for ever, and is refused.
func readStart(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, fileSize+1))
	return content, errors.Join(err, file.Close())
}

// Decode is [DecodeAny] for a caller that plays only Towers: it refuses Çotanak's weights.
func Decode(content []byte) (*Network, error) {
	n, err := DecodeAny(content)
	if err == nil && n.Game() != position.Towers {
		return nil, fmt.Errorf("it is for %v, not %v", n.Game(), position.Towers)
	}
	return n, err
}

// DecodeAny reads what [Network.Encode] or [Network.Fold] wrote, and refuses anything else.
func DecodeAny(content []byte) (*Network, error) {
	var h header
	_, err := binary.Decode(content, binary.LittleEndian, &h)
	n := New(position.Game(h.Shape.Game))
	ourShape := shapeOf(n.Game())
	size := fileSize
	if h.Version == foldedVersion {
		size = headerSize + 2*foldedRows*Width
	}
	switch {
	case !bytes.HasPrefix(content, []byte(magic)):
		return nil, errors.New("it is not a file of Foothold's weights")
	case err == nil && h.Version != plainVersion && h.Version != foldedVersion:
		return nil, fmt.Errorf("its format is version %d, and this Foothold reads versions 1 and 2", h.Version)
	case err == nil && h.Shape != ourShape:
		return nil, fmt.Errorf("it is for another network: %+v, not %+v", h.Shape, ourShape)
	case len(content) < size:
		return nil, fmt.Errorf("it is cut short: %d bytes of %d", len(content), size)
	case len(content) > size:
		return nil, fmt.Errorf("it is damaged: longer than %d bytes", size)
	case h.Checksum != crc32.ChecksumIEEE(content[headerSize:]):
		return nil, errors.New("it is damaged: the checksum does not match")
	case h.Version == foldedVersion:
		n.unfold(content[headerSize:])
		return n, nil
	}
	for r := range n.Rows {
		stored := (*[2 * Width]byte)(content[headerSize+2*Width*r:])
		for i := range n.Rows[r] {
			n.Rows[r][i] = int16(binary.LittleEndian.Uint16(stored[2*i:]))
		}
	}
	return n, nil
}

// Encode is the network as a file.
func (n *Network) Encode() []byte {
	body := make([]byte, 0, fileSize-headerSize)
	for r := range n.Rows {
		for _, weight := range &n.Rows[r] {
			body = binary.LittleEndian.AppendUint16(body, uint16(weight))
		}
	}
	return n.file(plainVersion, body)
}

func (n *Network) file(version uint16, body []byte) []byte {
	h := header{[8]byte([]byte(magic)), version, shapeOf(n.Game()), crc32.ChecksumIEEE(body)}
	content, _ := binary.Append(nil, binary.LittleEndian, h) // Its fields have fixed sizes.
	return append(content, body...)
}
