package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/live"
	"example.com/pig/internal/wire"
)

// StreamChanges sends the caller's feed as it changes, and perhaps the moves of the caller's games.
func (s *Server) StreamChanges(ctx context.Context, r api.StreamChangesRequestObject) (api.StreamChangesResponseObject, error) {
	// A browser that reconnects repeats its first URL, so the header wins.
	cursor := valueOr(r.Params.LastEventID, wire.Value(r.Params.Cursor))
	// A cursor that is wrong is refused now, while there is still a status to say so.
	follower, err := s.Live.Follow(ctx, playerID(ctx), cursor, wire.Value(r.Params.Events))
	if err != nil {
		return nil, err
	}
	catchUp := func(conn *middleware.Conn) live.CatchUp {
		return func() (<-chan time.Time, error) { return nil, s.sendUpdates(conn, follower) }
	}
	return eventStream{server: s, ctx: ctx, watch: follower.Watch, catchUp: catchUp, open: s.Metrics.Lobby.FeedStreams}, nil
}

// sendUpdates sends all that is new. If that is much, the rest of it waits its turn at the gate.
func (s *Server) sendUpdates(conn *middleware.Conn, follower *live.Follower) error {
	hasMore, err := sendNextUpdates(conn, follower)
	if err != nil || !hasMore {
		return err
	}
	return s.Guard.During(conn.Context, admission.Cost{Unsure: true}, func() error {
		for hasMore && err == nil {
			hasMore, err = sendNextUpdates(conn, follower)
		}
		return err
	})
}

func sendNextUpdates(conn *middleware.Conn, follower *live.Follower) (hasMore bool, err error) {
	updates, hasMore, err := follower.Next(conn.Context)
	if err != nil {
		return false, err
	}
	var text []byte
	for i := range updates {
		if updates[i].Move != nil {
			text, err = appendMove(text, updates[i].Move, playerID(conn.Context))
		} else {
			text, err = appendItem(conn.Context, text, updates[i].Item)
		}
		if err != nil {
			return false, err
		}
	}
	return hasMore, sendNow(conn, text)
}

func appendItem(ctx context.Context, text []byte, item live.FeedItem) ([]byte, error) {
	data, err := json.Marshal(change(ctx, item))
	return fmt.Appendf(text, "id: %s\ndata: %s\n\n", item.Cursor, data), err
}

// appendMove writes each event as the contract's MoveEvent, around the JSON that all its readers share.
func appendMove(text []byte, move *live.Move, viewer string) ([]byte, error) {
	events, err := move.Encoded(viewer)
	if err != nil {
		return nil, err
	}
	you, err := json.Marshal(wire.You(move.Game, viewer, move.Undo))
	for i, event := range events {
		text = fmt.Appendf(text, "event: move\ndata: {\"game_id\":\"%s\",\"event\":%s", move.Game.ID, event)
		if i == len(events)-1 {
			text = fmt.Appendf(text, `,"you":%s`, you)
		}
		text = append(text, "}\n\n"...)
	}
	return text, err
}
