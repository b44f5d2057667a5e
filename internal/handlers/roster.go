package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/sheet"
)

// ReadRoster gives the names in a pasted list.
func (s *Server) ReadRoster(_ context.Context, r api.ReadRosterRequestObject) (api.ReadRosterResponseObject, error) {
	names, err := sheet.ReadRoster(r.Body.Text)
	if err != nil {
		return nil, err
	}
	return api.ReadRoster200JSONResponse{Names: names}, nil
}
