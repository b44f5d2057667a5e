package referee

import (
	"context"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// prepare gives a command with all that the domain needs to judge it. Most need only the game.
func (r *Referee) prepare(ctx context.Context, game *repo.Game, command domain.Command) (domain.Command, error) {
	switch command := command.(type) {
	case domain.Undo:
		return r.prepareUndo(ctx, game)
	case domain.Correct:
		return r.prepareCorrection(ctx, game, command)
	case domain.Amend:
		return r.prepareAmendment(ctx, game, command)
	default:
		return command, nil
	}
}

func (r *Referee) prepareUndo(ctx context.Context, game *repo.Game) (undo domain.Undo, err error) {
	if err := game.CanUndo(); err != nil {
		return undo, err
	}
	earlier, err := r.store.Games.At(ctx, game, game.UndoTo)
	if err != nil {
		return undo, err
	}
	undo.Earlier = earlier.Game
	if game.JustCorrected {
		undo.Log, err = r.store.Games.Events(ctx, game, 0, game.Version)
		if err != nil {
			return undo, err
		}
	}
	undo.Accounts, err = r.store.Accounts.ByID(ctx, domain.AccountsIn(&game.Game, nil))
	return undo, err
}

func (r *Referee) prepareCorrection(ctx context.Context, game *repo.Game, correct domain.Correct) (_ domain.Correct, err error) {
	if err := game.CanCorrect(); err != nil {
		return correct, err
	}
	correct.Log, err = r.store.Games.Events(ctx, game, 0, game.Version)
	if err != nil {
		return correct, err
	}
	correct.Accounts, err = r.store.Accounts.ByID(ctx, domain.AccountsIn(&game.Game, nil))
	return correct, err
}

// prepareAmendment finds the members whom an amendment of a league's game names.
func (r *Referee) prepareAmendment(ctx context.Context, game *repo.Game, amend domain.Amend) (domain.Amend, error) {
	if game.LeagueID == "" || len(amend.Seats) == 0 {
		return amend, r.config.Blocklist.CheckAmendment(amend)
	}
	league, err := r.store.Leagues.Get(ctx, game.LeagueID)
	if domain.CodeOf(err) == domain.NotFound { // the game has outlived it, and a seat that is renamed is a mere name again
		amend.Seats = slices.Clone(amend.Seats)
		for i, change := range amend.Seats {
			if change.Name != nil && change.MemberID == nil {
				amend.Seats[i].MemberID = new("")
			}
		}
		return amend, r.config.Blocklist.CheckAmendment(amend)
	}
	if err != nil {
		return amend, err
	}
	amend.Seats, err = league.Reseat(&game.Game, amend.Seats)
	amend.InLeague = true
	return amend, err
}
