package handlers

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
)

// requestOf gives the terms of a write: who asks, with what key, and at what version.
func requestOf(ctx context.Context, ifMatch *string, expectedVersion *int) referee.Request {
	info := middleware.InfoOf(ctx)
	request := referee.Request{Caller: domain.Caller{AccountID: info.Account.ID}, Key: info.Key}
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
