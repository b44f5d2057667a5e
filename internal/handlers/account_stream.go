package handlers

import (
	"context"
	"encoding/json"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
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
	return eventStream{server: s, ctx: ctx, watch: follower.Watch, reader: func(conn sseConn) live.Reader {
		s.Metrics.Lobby.FeedStreams.Inc()
		return &accountStream{sseConn: conn, server: s, follower: follower}
	}}, nil
}

// accountStream writes what an account's follower finds.
type accountStream struct {
	sseConn
	server   *Server
	follower *live.Follower
}

func (st *accountStream) End(cause error) {
	st.server.Metrics.Lobby.FeedStreams.Dec()
	st.sseConn.End(cause)
}

// CatchUp sends all that is new. If that is much, the rest of it waits its turn at the gate.
func (st *accountStream) CatchUp() (time.Duration, error) {
	hasMore, err := st.sendNext()
	if err == nil && hasMore {
		err = st.server.Guard.During(st.Context, admission.Cost{Unsure: true}, func() error {
			for hasMore && err == nil {
				hasMore, err = st.sendNext()
			}
			return err
		})
	}
	if err != nil {
		return 0, err
	}
	return st.beat()
}

func (st *accountStream) sendNext() (hasMore bool, err error) {
	updates, hasMore, err := st.follower.Next(st.Context)
	if err != nil {
		return false, err
	}
	for _, update := range updates {
		if update.Move != nil {
			err = st.printMove(update.Move)
		} else {
			err = st.printItem(update.Item)
		}
		if err != nil {
			return false, err
		}
	}
	return hasMore, st.flush()
}

func (st *accountStream) printItem(item *live.FeedItem) error {
	st.print("id: %s\ndata: ", item.Cursor)
	err := json.NewEncoder(st.Conn).Encode(change(st.Context, *item)) // which ends the line
	st.print("\n")
	return err
}

// printMove writes each event as the contract's MoveEvent, around the JSON that all its readers share.
func (st *accountStream) printMove(move *live.Move) error {
	viewer := playerID(st.Context)
	events, err := move.Encoded(viewer)
	if err != nil {
		return err
	}
	you, err := json.Marshal(wire.You(move.Game, viewer, move.Undo))
	for i, event := range events {
		st.print("event: move\n"+`data: {"game_id":"%s","event":%s`, move.Game.ID, event)
		if i == len(events)-1 {
			st.print(`,"you":%s`, you)
		}
		st.print("}\n\n")
	}
	return err
}
