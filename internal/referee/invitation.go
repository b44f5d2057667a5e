package referee

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// DeclineFrom declines the invitations that an account has from one host.
func (r *Referee) DeclineFrom(ctx context.Context, accountID, hostID string) error {
	page, err := r.store.Games(ctx, repo.Filter{AccountID: accountID, Invited: true, InvitedBy: hostID, Limit: leaverPage})
	if err != nil {
		return err
	}
	return sideBySide(ctx, idsOf(page.Games), func(gameID string) error {
		_, err := r.Play(ctx, ownRequest(), gameID, domain.Decline{AccountID: accountID})
		if code := domain.CodeOf(err); code == domain.GameOver || code == domain.GameHasStarted {
			return nil // the invitation has gone by itself
		}
		return err
	})
}
