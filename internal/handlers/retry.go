package handlers

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/pig/api"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
)

// fingerprint notes a request's idempotency key, with a hash of the request as
// it was understood: a retry may order or space its JSON differently.
func fingerprint(next api.StrictHandlerFunc, operation string) api.StrictHandlerFunc {
	return func(c echo.Context, request any) (any, error) {
		info, key := middleware.InfoOf(c.Request().Context()), c.Request().Header.Get("Idempotency-Key")
		if key != "" && info.Authenticated() && c.Request().Method == http.MethodPost {
			understood, err := json.Marshal(request)
			if err != nil {
				return nil, err
			}
			info.Key = &referee.Key{AccountID: info.Player.ID, Text: key}
			addToFingerprint(info, append(understood, operation...))
		}
		return next(c, request)
	}
}

func addToFingerprint(info *middleware.Info, data []byte) {
	if info.Key != nil {
		sum := sha256.Sum256(data)
		info.Key.Fingerprint ^= int64(binary.BigEndian.Uint64(sum[:]) >> 1)
	}
}

// requestOf gives the terms of a write: who asks, with what key, and at what version.
func requestOf(ctx context.Context, ifMatch *string, expected *int) referee.Request {
	info := middleware.InfoOf(ctx)
	req := referee.Request{Caller: info.Player.ID, Key: info.Key}
	if ifMatch != nil && strings.TrimSpace(*ifMatch) != "*" {
		req.Versions = []int{}
		for _, tag := range tagsOf(*ifMatch) {
			number, _, ours := strings.Cut(tag, "-")
			if version, err := strconv.Atoi(number); ours && err == nil {
				req.Versions = append(req.Versions, version)
			}
		}
	}
	switch {
	case expected == nil:
	case req.Versions == nil || slices.Contains(req.Versions, *expected):
		req.Versions = []int{*expected}
	default:
		req.Versions = []int{}
	}
	return req
}

// etag is the game's version and a hash of all else that shapes the caller's
// view. If-Match looks at the version alone, so that a rename refuses no move.
func etag(ctx context.Context, result referee.Result) string {
	view := fnv.New64a()
	_, _ = io.WriteString(view, result.Game.ID+playerID(ctx)) // a hash never fails
	for _, seat := range result.Game.Seats {
		_, _ = io.WriteString(view, "\n"+result.Names.Of(seat))
	}
	return `"` + strconv.Itoa(result.Game.Version) + "-" + strconv.FormatUint(view.Sum64(), 36) + `"`
}

// tagsOf reads a list of entity tags. A proxy that compresses may have made them weak.
func tagsOf(header string) []string {
	tags := strings.Split(header, ",")
	for i, tag := range tags {
		tags[i] = strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)
	}
	return tags
}

func unchanged(ifNoneMatch *string, tag string) bool {
	return ifNoneMatch != nil && slices.ContainsFunc(tagsOf(*ifNoneMatch), func(held string) bool {
		return held == "*" || held == strings.Trim(tag, `"`)
	})
}
