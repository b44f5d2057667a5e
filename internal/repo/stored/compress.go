package stored

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The window is small, since a row of the log is, and since each core keeps one in memory.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(16<<10), zstd.WithLowerEncoderMem(true))
		return encoder // only a wrong option fails
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(64<<20))
		return decoder
	})
)

// Compress packs a row of the log.
func Compress(data []byte) []byte { return compressor().EncodeAll(data, nil) }

// Decompress unpacks a row of the log.
func Decompress(data []byte) ([]byte, error) { return decompressor().DecodeAll(data, nil) }
