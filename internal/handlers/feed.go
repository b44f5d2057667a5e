package handlers

import (
	"context"
	"net/http"

	"example.com/pig/api"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/live"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// ListChanges gives a page of the caller's feed, and with wait it is a long poll.
func (s *Server) ListChanges(ctx context.Context, r api.ListChangesRequestObject) (api.ListChangesResponseObject, error) {
	limit := valueOr(r.Params.Limit, defaultPage)
	if err := s.Live.CheckCursor(ctx, playerID(ctx), wire.Value(r.Params.Cursor)); err != nil {
		return nil, err
	}
	var first live.FeedPage
	read := func(watch *live.Watch) (found bool, err error) {
		first, err = s.Live.FeedAfter(ctx, watch, playerID(ctx), wire.Value(r.Params.Cursor), min(limit, live.FewChanges))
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

func (s *Server) watchAccount(ctx context.Context) func() *live.Watch {
	return func() *live.Watch { return s.Live.WatchAccount(playerID(ctx)) }
}

func change(ctx context.Context, item live.FeedItem) api.Change {
	if item.Result.Game == nil {
		return api.Change{
			GameID: item.GameID, Removed: new(true),
			Reason: wire.Optional(string(item.Removal.Reason)), ExternalID: wire.Optional(item.Removal.ExternalID),
		}
	}
	return api.Change{GameID: item.GameID, Game: new(showGame(ctx, item.Result))}
}
