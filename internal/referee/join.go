package referee

import (
	"context"
	"crypto/rand"
	"math/big"
	"strings"
	"unicode"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// A join code is read aloud by children, so it has none of 0 O Q, 1 I L, 2 Z, 5 S, 8 B, 6 G, U V.
const (
	codeAlphabet = "ACDEFHJKMNPRTWXY3479"
	codeLength   = 8
)

func newJoinCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeAlphabet)))) // never fails
		code[i] = codeAlphabet[n.Int64()]
	}
	return string(code)
}

func (r *Referee) gameIDByCode(ctx context.Context, typed string) (string, error) {
	code := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || unicode.Is(unicode.Dash, c) {
			return -1
		}
		return unicode.ToUpper(c)
	}, typed)
	if len(code) == codeLength && strings.Trim(code, codeAlphabet) == "" {
		if id, err := r.store.GameIDByCode(ctx, code); domain.CodeOf(err) != domain.NotFound {
			return id, err
		}
	}
	return "", domain.Refuse(domain.NotFound, "No game has this code. Ask the host to read it out again.")
}

// GameByCode shows the game that a join code belongs to.
func (r *Referee) GameByCode(ctx context.Context, code string) (Result, error) {
	id, err := r.gameIDByCode(ctx, code)
	if err != nil {
		return Result{}, err
	}
	return r.Game(ctx, id)
}

// Join seats the caller in the game that has a join code.
func (r *Referee) Join(ctx context.Context, req Request, code string, seat *int) (Result, error) {
	id, err := r.gameIDByCode(ctx, code)
	if err != nil {
		return r.orReplay(ctx, req, Result{}, err)
	}
	return r.change(ctx, req, id, func(game *repo.Game) (*repo.Change, error) { return r.seat(game, req.Caller, seat) })
}

func (r *Referee) seat(game *repo.Game, account string, seat *int) (*repo.Change, error) {
	change, err := r.decide(game, domain.Join{AccountID: account, Seat: seat})
	if len(change.Steps) > 0 {
		change.Entrant = r.entrant(account)
	}
	return change, err
}
