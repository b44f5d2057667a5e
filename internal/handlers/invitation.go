package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
)

// AcceptInvitation takes the seats that are kept for the caller.
func (s *Server) AcceptInvitation(ctx context.Context, r api.AcceptInvitationRequestObject) (api.AcceptInvitationResponseObject, error) {
	result, err := s.referee.Play(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, domain.Accept{})
	if err != nil {
		return nil, err
	}
	headers := api.AcceptInvitation200ResponseHeaders{ETag: etag(ctx, result)}
	return api.AcceptInvitation200JSONResponse{Body: moved(ctx, result), Headers: headers}, nil
}

// DeclineInvitation opens the seats that are kept for the caller.
func (s *Server) DeclineInvitation(ctx context.Context, r api.DeclineInvitationRequestObject) (api.DeclineInvitationResponseObject, error) {
	result, err := s.referee.Play(ctx, requestOf(ctx, r.Params.IfMatch, r.Body.ExpectedVersion), r.ID, domain.Decline{})
	if err != nil {
		return nil, err
	}
	headers := api.DeclineInvitation200ResponseHeaders{ETag: etag(ctx, result)}
	return api.DeclineInvitation200JSONResponse{Body: moved(ctx, result), Headers: headers}, nil
}
