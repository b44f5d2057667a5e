package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// ListGames lists the caller's games.
func (s *Server) ListGames(ctx context.Context, r api.ListGamesRequestObject) (api.ListGamesResponseObject, error) {
	p := r.Params
	return s.list(ctx, referee.Filter{
		AccountID: playerID(ctx), MyTurn: p.MyTurn, Invited: wire.Value(p.Invited), Status: domain.Status(wire.Value(p.Status)),
		ExternalID: wire.Value(p.ExternalID), LeagueID: wire.Value(p.LeagueID), Cursor: wire.Value(p.Cursor), Limit: valueOr(p.Limit, defaultPage),
	})
}

// ListAllGames lists everyone's games.
func (s *Server) ListAllGames(ctx context.Context, r api.ListAllGamesRequestObject) (api.ListAllGamesResponseObject, error) {
	p := r.Params
	return s.list(ctx, referee.Filter{
		AccountID: wire.Value(p.PlayerID), Status: domain.Status(wire.Value(p.Status)), Variant: string(wire.Value(p.Variant)),
		Stalled: wire.Value(p.Stalled), Damaged: wire.Value(p.Damaged), ExternalID: wire.Value(p.ExternalID),
		Cursor: wire.Value(p.Cursor), Limit: valueOr(p.Limit, defaultPage),
	})
}

// list reads a short page of games at a time, since a game of 100 seats is large.
func (s *Server) list(ctx context.Context, filter referee.Filter) (paged, error) {
	if err := domain.CheckExternalID("external_id", filter.ExternalID); err != nil {
		return paged{}, err
	}
	if err := s.guard.Admit(ctx, historyCost()); err != nil {
		return paged{}, err
	}
	if err := s.checkLeague(ctx, filter.LeagueID); err != nil {
		return paged{}, err
	}
	return paged{ctx: ctx, write: func(reply *pagedReply) error {
		reply.beginList()
		wanted, size := filter.Limit, defaultPage
		filter.ShortPage = true
		for {
			filter.Limit = min(wanted-reply.items-len(reply.damaged), size)
			page, err := s.referee.List(ctx, filter)
			if err != nil {
				return err
			}
			if err := addItems(reply, wire.Each(page.Games, func(game referee.Result) api.Game { return view(ctx, game) })); err != nil {
				return err
			}
			reply.damaged = append(reply.damaged, page.Damaged...)
			if page.Next == "" || reply.items+len(reply.damaged) >= wanted {
				reply.endList(page.Next)
				return nil
			}
			if err := reply.endPage(); err != nil {
				return err
			}
			filter.Cursor, size = page.Next, min(defaultPage, nextPageSize(len(page.Games)))
		}
	}}, nil
}
