package handlers

import (
	"context"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
)

// GetSummary gives the state of the service.
func (s *Server) GetSummary(ctx context.Context, _ api.GetSummaryRequestObject) (api.GetSummaryResponseObject, error) {
	census, err := s.referee.Census(ctx)
	summary := api.GetSummary200JSONResponse{
		Variants: map[string]api.StatusCounts{}, StalledGames: census.Stalled,
		WebhookBacklog: census.Backlog, WebhookOldestSeconds: census.BacklogAge.Seconds(), Version: s.config.Version,
	}
	all := map[domain.Status]int{}
	for _, variant := range domain.Variants() {
		summary.Variants[variant.Key] = statusCounts(census.Games[variant.Key])
		for status, games := range census.Games[variant.Key] {
			all[status] += games
		}
	}
	summary.Games = statusCounts(all)
	return summary, err
}

func statusCounts(games map[domain.Status]int) api.StatusCounts {
	return api.StatusCounts{
		Waiting: games[domain.Waiting], Playing: games[domain.Playing], Finished: games[domain.Finished], Abandoned: games[domain.Abandoned],
	}
}

// GetHealth says that the process is alive.
func (s *Server) GetHealth(context.Context, api.GetHealthRequestObject) (api.GetHealthResponseObject, error) {
	return api.GetHealth200JSONResponse{Status: "ok"}, nil
}

// GetReadiness says whether this instance should be sent requests.
func (s *Server) GetReadiness(ctx context.Context, _ api.GetReadinessRequestObject) (api.GetReadinessResponseObject, error) {
	if s.draining.Load() {
		return nil, domain.Refuse(domain.Unavailable, "This instance is stopping.")
	}
	return api.GetReadiness200JSONResponse{Status: "ok"}, s.referee.Ready(ctx)
}
