package domain

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Dice gives the faces of a game's throw with that number.
type Dice func(throw, count int, clientSeed string) []int

// Seed fixes every throw of a game in advance. Its hash is published at the
// launch and the seed itself at the end, so anyone can check the dice.
type Seed [32]byte

// ParseSeed reads the hex form that [Seed.Hex] writes.
func ParseSeed(text string) (Seed, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Seed{}) {
		return Seed{}, fmt.Errorf("a seed is %d hex digits", 2*len(Seed{}))
	}
	return Seed(raw), nil
}

// Hex reveals the seed.
func (s Seed) Hex() string { return hex.EncodeToString(s[:]) }

// Hash is the hex SHA-256 of the seed's bytes.
func (s Seed) Hash() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// Dice gives the dice that this seed makes for a game.
func (s Seed) Dice(gameID string) Dice {
	// Bytes from here up are skipped, so that each face has as many bytes as the others.
	const unfair = 256 - 256%Faces
	return func(throw, count int, clientSeed string) []int {
		faces := make([]int, 0, count)
		for block := 0; len(faces) < count; block++ {
			mac := hmac.New(sha256.New, s[:])
			mac.Write(fmt.Appendf(nil, "%s:%d:%d:%s", gameID, throw, block, clientSeed))
			for _, b := range mac.Sum(nil) {
				if b < unfair && len(faces) < count {
					faces = append(faces, int(b%Faces)+1)
				}
			}
		}
		return faces
	}
}
