package simulation

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"example.com/pig/api"
)

// secretsAreKept: no reply holds a deleted name, the seed of dice that are still to be rolled,
// or another league's game.
func secretsAreKept(w *world) invariant {
	// shown has the hash of all that could be a seed. A restore cannot make anybody forget one.
	shown := map[string]string{}
	return invariant{
		onReply: func(r reply) error {
			if name := w.deletedNameIn(r.data, r.asOf); name != "" {
				return fmt.Errorf("%s: it has the deleted name %s: %s", r, name, r.data)
			}
			for text := range bytes.SplitSeq(r.data, []byte(`"`)) {
				if len(text) != 64 {
					continue
				}
				if seed, err := hex.DecodeString(string(text)); err == nil {
					hash := sha256.Sum256(seed)
					shown[hex.EncodeToString(hash[:])] = r.path
				}
			}
			return w.checkImportedIDs(r)
		},
		afterStep: func() error {
			for _, g := range w.games {
				if where := shown[presentSeedHash(g)]; where != "" && !g.over() {
					return fmt.Errorf("game %s is %s with a seed that %s has shown", g.ID, g.Status, where)
				}
			}
			return nil
		},
	}
}

// deletedNameIn finds the name of an account that was deleted before some time.
func (w *world) deletedNameIn(data []byte, asOf time.Time) string {
	for _, p := range w.players {
		if p.deleted() && p.deletedAt.Before(asOf) && bytes.Contains(data, []byte(p.name)) {
			return p.name
		}
	}
	return ""
}

func presentSeedHash(g *game) string {
	fairness := value(g.Fairness)
	if n := len(fairness.Seeds); n > 0 {
		return fairness.Seeds[n-1].SeedHash
	}
	return fairness.SeedHash
}

// checkImportedIDs holds a keeper's import to the games of its league, since an id lets its holder in.
func (w *world) checkImportedIDs(r reply) error {
	if !r.ok() || !strings.HasPrefix(r.path, "/v1/imports/batch") || r.who == r.league.owner {
		return nil
	}
	for _, item := range decode[api.SeasonImport](r.data).Items {
		if g := w.games[value(item.GameID)]; g != nil && value(g.LeagueID) != r.league.id {
			return fmt.Errorf("%s: it names game %s, which is not the league's", r, g.ID)
		}
	}
	return nil
}
