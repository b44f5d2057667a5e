package repo

import (
	"example.com/pig/internal/domain"
)

// lockAccounts locks and loads every account that the projections must judge or
// change. Until the commit, neither a second request nor the account's deletion can slip past them.
func lockAccounts(t *transaction) error {
	var keys []int64
	for _, step := range t.steps {
		before, after := step.States()
		if after == nil {
			continue
		}
		keys = append(keys, each(domain.Entrants(before, after), keyOf)...)
		keys = append(keys, each(domain.Awaited(before, after), keyOf)...)
		if domain.LeftToBots(before, after) || step.settlesRatings() {
			keys = append(keys, each(after.Participants(), keyOf)...)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	rows, err := lockAccountRows(t.tx, keys...)
	t.accounts = make(map[string]*accountRow, len(rows))
	for _, row := range rows {
		t.accounts[row.PublicID] = row
	}
	return err
}

// isActive reports whether one of the locked accounts is still in use.
func (t *transaction) isActive(account string) bool {
	return t.accounts[account] != nil && t.accounts[account].State == accountActive
}

// checkAccounts refuses a change that was decided before an account in it was deleted or banned.
func checkAccounts(t *transaction) error {
	for _, step := range t.steps {
		before, after := step.States()
		if after == nil {
			continue
		}
		for _, account := range domain.Entrants(before, after) {
			if !t.isActive(account) {
				return errAccountGone
			}
			if err := after.CheckEntrant(account, t.accounts[account].account()); err != nil {
				return err
			}
		}
		for _, account := range domain.Awaited(before, after) {
			switch {
			case t.isActive(account) && !t.accounts[account].account().CannotPlay():
				if err := after.CheckInviter(account, t.accounts[account].account()); err != nil && before == nil {
					return err
				}
			case !t.isActive(account) && account == after.HostID: // who is the one asking
				return errAccountGone
			default:
				return ErrStale
			}
		}
	}
	return nil
}

// checkQuotas counts the participants' rows as they now are, so it comes after projectParticipants.
func checkQuotas(t *transaction) error {
	counted := map[string]bool{}
	for _, step := range t.steps {
		before, after := step.States()
		if !step.checkQuotas || after == nil || after.Status.Over() {
			continue
		}
		for _, account := range domain.Entrants(before, after) {
			if counted[account] {
				continue
			}
			counted[account] = true
			games, err := countUnfinished(t.tx, account)
			if err != nil {
				return err
			}
			if err := domain.CheckGameQuota(games); err != nil {
				return err
			}
		}
		if before == nil {
			if err := checkInvitationQuotas(t, after); err != nil {
				return err
			}
		}
		if !domain.LeftToBots(before, after) {
			continue
		}
		botGames, err := countUnfinished(t.tx.Where("only_bots"), after.HostID)
		if err != nil {
			return err
		}
		if !domain.WithinBotQuota(botGames) {
			return ErrStale // the referee had counted, but another of the host's games came first
		}
	}
	return nil
}

func checkInvitationQuotas(t *transaction, game *domain.Game) error {
	for _, account := range game.Invited() {
		waiting, err := countInvitations(t.tx, account, game.HostID)
		if err != nil {
			return err
		}
		if err := domain.CheckInvitationQuota(waiting); err != nil {
			return err
		}
	}
	return nil
}
