package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/handlers/middleware"
)

// CreatePlayer makes an account.
func (s *Server) CreatePlayer(ctx context.Context, r api.CreatePlayerRequestObject) (api.CreatePlayerResponseObject, error) {
	if err := s.Guard.LimitSignUps(ctx); err != nil {
		return nil, err
	}
	player, token, err := s.Accounts.Create(ctx, r.Body.Name)
	return api.CreatePlayer201JSONResponse{ID: player.ID, Name: player.Name, Token: token}, err
}

// GetMe shows the caller's account.
func (s *Server) GetMe(ctx context.Context, _ api.GetMeRequestObject) (api.GetMeResponseObject, error) {
	player := middleware.InfoOf(ctx).Account
	return api.GetMe200JSONResponse{ID: player.ID, Name: player.Name}, nil
}

// RenameMe changes the caller's name.
func (s *Server) RenameMe(ctx context.Context, r api.RenameMeRequestObject) (api.RenameMeResponseObject, error) {
	player, err := s.Accounts.Rename(ctx, playerID(ctx), r.Body.Name)
	return api.RenameMe200JSONResponse{ID: player.ID, Name: player.Name}, err
}

// ReplaceToken gives the caller a new token.
func (s *Server) ReplaceToken(ctx context.Context, _ api.ReplaceTokenRequestObject) (api.ReplaceTokenResponseObject, error) {
	info := middleware.InfoOf(ctx)
	token, err := s.Accounts.ReplaceToken(ctx, info.Account, info.Key)
	return api.ReplaceToken200JSONResponse{ID: info.Account.ID, Name: info.Account.Name, Token: token}, err
}

// DeleteMe deletes the caller's account and settles its games.
func (s *Server) DeleteMe(ctx context.Context, _ api.DeleteMeRequestObject) (api.DeleteMeResponseObject, error) {
	return api.DeleteMe204Response{}, s.Accounts.Delete(ctx, playerID(ctx))
}
