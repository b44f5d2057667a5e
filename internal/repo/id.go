package repo

import (
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"strings"
)

// A public id is 13 random bytes, which make it impossible to guess, and then a
// 7-byte key: the microsecond at which it was made. Rows are stored by that key,
// so new ones append to their tables, and finding one needs no second index. A
// row found by key is the right one only if its whole id matches too.
const (
	idBytes       = 20
	idRandomBytes = 13
	keyBits       = 8 * (idBytes - idRandomBytes)
	idLength      = 32
	idAlphabet    = "0123456789abcdefghijklmnopqrstuv"
)

// NewID makes the public id of a game, a player, a league or anything else that has one.
func (s *core) NewID() string { return newID(s.nextKey()) }

func newID(key int64) string {
	var random [idRandomBytes]byte
	_, _ = rand.Read(random[:]) // never fails
	return idOf(random, key)
}

func idOf(random [idRandomBytes]byte, key int64) string {
	var raw [idBytes]byte
	binary.BigEndian.PutUint64(raw[idBytes-8:], uint64(key))
	copy(raw[:], random[:])
	return strings.ToLower(base32.HexEncoding.EncodeToString(raw[:]))
}

// nextKey gives the time in microseconds, or more if it takes that to be higher than the last key.
func (s *core) nextKey() int64 {
	for {
		last := s.lastKey.Load()
		next := max(last+1, s.now().UnixMicro())
		if s.lastKey.CompareAndSwap(last, next) {
			return next
		}
	}
}

// keyOf gives the key of a public id: 0 for the empty id, and -1, which no row has, for any other text.
func keyOf(id string) int64 {
	const bitsPerDigit = 5
	if id == "" {
		return 0
	}
	if len(id) != idLength {
		return -1
	}
	var key int64
	for i := idLength - keyBits/bitsPerDigit - 1; i < idLength; i++ {
		digit := strings.IndexByte(idAlphabet, id[i])
		if digit < 0 {
			return -1
		}
		key = key<<bitsPerDigit | int64(digit)
	}
	return key & (1<<keyBits - 1)
}
