package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/live"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// fewChanges is how many of a feed's games are read before the gate is asked. A reader who is up to date seldom needs more.
const fewChanges = 4

// ListChanges gives a page of the caller's feed, and with wait it is a long poll.
func (s *Server) ListChanges(ctx context.Context, r api.ListChangesRequestObject) (api.ListChangesResponseObject, error) {
	limit := valueOr(r.Params.Limit, defaultPage)
	if err := s.Live.CheckCursor(ctx, playerID(ctx), wire.Value(r.Params.Cursor)); err != nil {
		return nil, err
	}
	var first live.FeedPage
	read := func() (found bool, err error) {
		first, err = s.Live.Feed(ctx, playerID(ctx), wire.Value(r.Params.Cursor), min(limit, fewChanges))
		return len(first.Items) > 0, err
	}
	if err := s.longPoll(ctx, r.Params.Wait, s.watchAccount(ctx), read); err != nil {
		return nil, err
	}
	return paged{ctx: ctx, write: func(reply *pagedReply) error {
		reply.beginItems()
		cursor, err := s.eachFeedPage(ctx, first, limit, func(page live.FeedPage) error {
			return addPage(reply, wire.Each(page.Items, func(item live.FeedItem) api.Change { return change(ctx, item) }))
		})
		reply.json.end()
		reply.json.add("cursor", cursor)
		reply.json.end()
		return err
	}}, nil
}

func (r paged) VisitListChangesResponse(w http.ResponseWriter) error { return r.visit(w) }

// eachFeedPage visits a first page and those after it, up to so many items in all, and gives the cursor after them.
func (s *Server) eachFeedPage(ctx context.Context, page live.FeedPage, limit int, visit func(live.FeedPage) error) (string, error) {
	isLong := page.More && len(page.Items) < limit
	err := s.Guard.During(ctx, admission.Cost{Unsure: isLong}, func() (err error) {
		for err == nil {
			limit -= len(page.Items)
			if err := visit(page); err != nil || !page.More || limit == 0 {
				return err
			}
			page, err = s.Live.Feed(ctx, playerID(ctx), page.Cursor, min(limit, defaultPage, view.NextPageSize(len(page.Items))))
		}
		return err
	})
	return page.Cursor, err
}

func (s *Server) watchAccount(ctx context.Context) func() live.Watch {
	return func() live.Watch { return s.Live.WatchAccount(playerID(ctx)) }
}

func change(ctx context.Context, item live.FeedItem) api.Change {
	if item.Result.Game == nil {
		return api.Change{GameID: item.GameID, Removed: new(true)}
	}
	return api.Change{GameID: item.GameID, Game: new(showGame(ctx, item.Result))}
}

// StreamChanges sends the caller's feed as it changes.
func (s *Server) StreamChanges(ctx context.Context, r api.StreamChangesRequestObject) (api.StreamChangesResponseObject, error) {
	// A browser that reconnects repeats its first URL, so the header wins.
	cursor := valueOr(r.Params.LastEventID, wire.Value(r.Params.Cursor))
	// A cursor that is wrong is refused now, while there is still a status to say so.
	if err := s.Live.CheckCursor(ctx, playerID(ctx), cursor); err != nil {
		return nil, err
	}
	return &feedStream{server: s, ctx: ctx, cursor: cursor}, nil
}

// feedStream is a cursor over an account's feed.
type feedStream struct {
	server *Server
	ctx    context.Context
	cursor string
}

func (st *feedStream) VisitStreamChangesResponse(w http.ResponseWriter) error {
	open := st.server.Metrics.Lobby.FeedStreams
	open.Inc()
	defer open.Dec()
	return st.server.serveStream(st.ctx, w, st.server.watchAccount(st.ctx), func() (<-chan time.Time, error) { return nil, st.catchUp(w) })
}

// catchUp sends all that the feed has after the cursor.
func (st *feedStream) catchUp(w http.ResponseWriter) error {
	const all = 1 << 30
	first, err := st.server.Live.Feed(st.ctx, playerID(st.ctx), st.cursor, fewChanges)
	if err != nil {
		return err
	}
	st.cursor, err = st.server.eachFeedPage(st.ctx, first, all, func(page live.FeedPage) error { return st.send(w, page) })
	return err
}

func (st *feedStream) send(w http.ResponseWriter, page live.FeedPage) error {
	if len(page.Items) == 0 {
		return nil
	}
	var text []byte
	for _, item := range page.Items {
		data, err := json.Marshal(change(st.ctx, item))
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "id: %s\ndata: %s\n\n", item.Cursor, data)
	}
	if err := sendNow(w, text); err != nil {
		return err
	}
	return middleware.Yield(st.ctx)
}
