package handlers

import (
	"context"
	"net/http"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/league"
	"example.com/pig/internal/wire"
)

// CreateLeague makes a league.
func (s *Server) CreateLeague(ctx context.Context, r api.CreateLeagueRequestObject) (api.CreateLeagueResponseObject, error) {
	plan := league.Plan{Name: r.Body.Name, Rules: wire.RulesPatch(r.Body.Rules), Members: wire.Each(r.Body.Members, wire.PlannedMember)}
	created, err := s.Leagues.Create(ctx, requestOf(ctx, nil, nil), plan)
	if err != nil {
		return nil, err
	}
	return api.CreateLeague201JSONResponse(wire.League(created, playerID(ctx))), nil
}

// ListLeagues lists the caller's leagues, one at a time, since each may have a long roster.
func (s *Server) ListLeagues(ctx context.Context, r api.ListLeaguesRequestObject) (api.ListLeaguesResponseObject, error) {
	ids, next, err := s.Leagues.IDs(ctx, playerID(ctx), wire.Value(r.Params.Cursor), valueOr(r.Params.Limit, defaultPage))
	if err != nil {
		return nil, err
	}
	return paged{ctx: ctx, write: func(reply *pagedReply) error {
		reply.beginItems()
		if err := s.addLeagues(ctx, reply, ids); err != nil {
			return err
		}
		reply.endItems(next)
		return nil
	}}, nil
}

func (r paged) VisitListLeaguesResponse(w http.ResponseWriter) error { return r.visit(w) }

// addLeagues leaves out those that have been deleted since they were listed.
func (s *Server) addLeagues(ctx context.Context, reply *pagedReply, ids []string) error {
	for _, id := range ids {
		found, err := s.Leagues.League(ctx, id)
		if err == nil {
			err = addPage(reply, []api.League{wire.League(found, playerID(ctx))})
		}
		if err != nil && domain.CodeOf(err) != domain.NotFound {
			return err
		}
	}
	return nil
}

// GetLeague shows a league.
func (s *Server) GetLeague(ctx context.Context, r api.GetLeagueRequestObject) (api.GetLeagueResponseObject, error) {
	found, err := s.Leagues.League(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	return api.GetLeague200JSONResponse(wire.League(found, playerID(ctx))), nil
}

// ChangeLeague renames a league, or changes its rules.
func (s *Server) ChangeLeague(ctx context.Context, r api.ChangeLeagueRequestObject) (api.ChangeLeagueResponseObject, error) {
	changed, err := s.Leagues.Change(ctx, playerID(ctx), r.ID, r.Body.Name, wire.RulesPatch(r.Body.Rules))
	if err != nil {
		return nil, err
	}
	return api.ChangeLeague200JSONResponse(wire.League(changed, playerID(ctx))), nil
}

// DeleteLeague deletes a league.
func (s *Server) DeleteLeague(ctx context.Context, r api.DeleteLeagueRequestObject) (api.DeleteLeagueResponseObject, error) {
	return api.DeleteLeague204Response{}, s.Leagues.Delete(ctx, playerID(ctx), r.ID)
}

// AddMember puts someone on a roster.
func (s *Server) AddMember(ctx context.Context, r api.AddMemberRequestObject) (api.AddMemberResponseObject, error) {
	member, err := s.Leagues.AddMember(ctx, requestOf(ctx, nil, nil), r.ID, wire.PlannedMember(*r.Body))
	return api.AddMember201JSONResponse(wire.Member(member)), err
}

// ChangeMember changes a member, or merges two.
func (s *Server) ChangeMember(ctx context.Context, r api.ChangeMemberRequestObject) (api.ChangeMemberResponseObject, error) {
	patch := domain.MemberPatch{Name: r.Body.Name, ExternalID: r.Body.ExternalID, Active: r.Body.Active}
	member, err := s.Leagues.ChangeMember(ctx, playerID(ctx), r.ID, r.Member, wire.Value(r.Body.MergeInto), patch)
	return api.ChangeMember200JSONResponse(wire.Member(member)), err
}

// EraseMember takes someone off a roster for good.
func (s *Server) EraseMember(ctx context.Context, r api.EraseMemberRequestObject) (api.EraseMemberResponseObject, error) {
	return api.EraseMember204Response{}, s.Leagues.EraseMember(ctx, playerID(ctx), r.ID, r.Member)
}

// leagueToJoin loads the league that a new game is to count for. It gives nil if the request names none.
func (s *Server) leagueToJoin(ctx context.Context, id *string) (*domain.League, error) {
	if id == nil {
		return nil, nil
	}
	return s.Leagues.RunBy(ctx, playerID(ctx), *id)
}

// checkLeague refuses a filter for a league that is not there. The store would go by a part of its id, which can be guessed.
func (s *Server) checkLeague(ctx context.Context, id string) error {
	if id == "" {
		return nil
	}
	_, err := s.Leagues.League(ctx, id)
	return err
}

func (s *Server) exportLeagues(ctx context.Context, reply *pagedReply) error {
	return eachPage(ctx, s.Leagues.IDs, func(page []string) error { return s.addLeagues(ctx, reply, page) })
}
