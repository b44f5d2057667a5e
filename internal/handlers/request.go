package handlers

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
)

// requestOf gives the terms of a write: who asks, with what key, and at what version.
func requestOf(ctx context.Context, ifMatch *string, expectedVersion *int) referee.Request {
	info := middleware.InfoOf(ctx)
	request := referee.Request{Caller: domain.Caller{AccountID: info.Player.ID}, Key: info.Key}
	if ifMatch != nil || expectedVersion != nil {
		request.Expects = func(game *domain.Game, history string) bool {
			return matches(ifMatch, game, history) && (expectedVersion == nil || *expectedVersion == game.Version)
		}
	}
	return request
}

// seatRequestOf is requestOf for a write that may name a seat.
func seatRequestOf(ctx context.Context, ifMatch *string, expectedVersion, seat *int) referee.Request {
	request := requestOf(ctx, ifMatch, expectedVersion)
	request.Seat = seat
	return request
}

// fingerprint notes a request's idempotency key, with a hash of the request as
// it was understood: a retry may order or space its JSON differently.
func fingerprint(next api.StrictHandlerFunc, operation string) api.StrictHandlerFunc {
	return func(c echo.Context, request any) (any, error) {
		info := middleware.InfoOf(c.Request().Context())
		text := c.Request().Header.Get("Idempotency-Key")
		if text == "" || !info.Authenticated() || c.Request().Method != http.MethodPost {
			return next(c, request)
		}
		understood, err := json.Marshal(request)
		if err != nil {
			return nil, err
		}
		info.Key = newKey(info.Player.ID, text, append(understood, operation...))
		return next(c, request)
	}
}

// newKey takes the quotes off a key that has them, as the IETF's draft writes it.
func newKey(accountID, text string, request []byte) *referee.Key {
	key := &referee.Key{AccountID: accountID, Text: text, Fingerprint: hashOf(request)}
	if len(text) <= len(`""`) || text[0] != '"' || text[len(text)-1] != '"' {
		return key
	}
	bare := text[1 : len(text)-1]
	request = bytes.Replace(request, keyField(text), keyField(bare), 1)
	return &referee.Key{AccountID: accountID, Text: bare, Fingerprint: hashOf(request), Quoted: key}
}

// keyField gives a key as it stands in the JSON of a request's parameters.
func keyField(text string) []byte {
	value, _ := json.Marshal(text) // never fails for a string
	return append([]byte(`"Idempotency-Key":`), value...)
}

// addToFingerprint is for a body that is not JSON, and so no part of the request as it was understood.
func addToFingerprint(info *middleware.Info, body []byte) {
	for key := info.Key; key != nil; key = key.Quoted {
		key.Fingerprint ^= hashOf(body)
	}
}

func hashOf(data []byte) int64 {
	sum := sha256.Sum256(data)
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}
