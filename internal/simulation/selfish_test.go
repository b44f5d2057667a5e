package simulation

import (
	"flag"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

var duels = flag.Int("duels", 20, "how many games each kind of selfish player has against an honest one")

// A duel is a rated game between new accounts, which both hold at 20. One of them is selfish, and has seat 1.
type duel struct {
	*service
	honest, selfish *player
	game            api.Game
	// timeouts counts those that the selfish player has waited for.
	timeouts int
}

// A way is how a selfish player gets out of a game. It is asked at the start of each of its turns.
type way struct {
	start func(d *duel)
	// leave reports whether the player has stopped moving, for this turn or for good.
	leave func(d *duel) bool
}

func whenLosing(leave func(d *duel)) func(*duel) bool {
	return func(d *duel) bool {
		isLosing := d.lead() <= -25
		if isLosing {
			leave(d)
		}
		return isLosing
	}
}

var ways = map[string]way{
	"dodge": {(*duel).invite, func(d *duel) bool {
		isBehind := d.game.Turn.Round <= 2 && d.lead() < 0
		if isBehind {
			d.resign()
		}
		return isBehind
	}},
	"resign": {(*duel).invite, whenLosing((*duel).resign)},
	"vanish": {(*duel).invite, func(d *duel) bool { return d.timeouts > 0 || d.lead() <= -25 }},
	"stall":  {(*duel).invite, func(d *duel) bool { return d.lead() < 0 && d.game.Turn.Round%2 == 0 }},
	"delete": {(*duel).invite, whenLosing(func(d *duel) { d.send(d.selfish, http.MethodDelete, "/v1/players/me", nil) })},
	"puppet": {(*duel).inviteWithPuppet, whenLosing((*duel).resign)},
	// It accepts once the other has looked away, and hopes to win by the clock.
	"bait": {start: (*duel).launch},
}

// What the honest player loses is what the selfish one and its puppet gain. Each game is held to the rule that
// whoever leaves pays, which settles the matter. The average shows it too, but only over many games: see -duels.
func TestNoWayOfLeavingGainsRating(t *testing.T) {
	for _, name := range sortedKeys(ways) {
		t.Run(name, func(t *testing.T) {
			s := newService(t, pigtest.SQLiteFile(t))
			defer s.close()
			const atOnce = 200
			var sum, squares float64
			left := 0
			for played := 0; played < *duels; played += atOnce {
				for _, d := range playDuels(s, ways[name], min(atOnce, *duels-played)) {
					gain := -value(d.game.Seats[0].RatingChange)
					sum, squares = sum+gain, squares+gain*gain
					if d.game.Seats[1].LeftBy == nil && d.game.Status == "finished" {
						continue
					}
					left++
					if d.game.Status == "finished" && gain != -16 || gain > 0 {
						t.Errorf("leaving brought %v points: %s", gain, asJSON(d.game))
					}
				}
			}
			games := float64(*duels)
			mean, margin := sum/games, 5*math.Sqrt(squares)/games // five standard errors of a mean of 0
			t.Logf("%d games, %d left early: %+.2f points a game, ± %.2f", *duels, left, mean, margin/5)
			if mean > margin {
				t.Errorf("it gains %.2f points a game", mean)
			}
		})
	}
}

func TestAFarmOfPuppetsStaysProvisionalAndLow(t *testing.T) {
	s := newService(t, pigtest.SQLiteFile(t))
	defer s.close()
	d := &duel{service: s}
	d.honest = d.signUp()
	for range 15 {
		d.selfish = d.signUp()
		for range 3 {
			d.invite()
			d.resign()
		}
	}
	farmer := decode[api.Profile](d.send(d.honest, http.MethodGet, "/v1/players/"+d.honest.id, nil))
	pigtest.Equal(t, []any{farmer.RatedGames, *farmer.Rating, *farmer.Provisional}, []any{45, 1564.0, true})
}

// playDuels plays some games side by side, since the clock that ends a stalled turn is the same for all.
func playDuels(s *service, selfish way, games int) []*duel {
	all := make([]*duel, games)
	for i := range all {
		all[i] = &duel{service: s}
	}
	inParallel(all, func(d *duel) {
		d.honest, d.selfish = d.signUp(), d.signUp()
		selfish.start(d)
	})
	if all[0].game.Status == "waiting" {
		s.pass(presentFor)
		inParallel(all, func(d *duel) { d.move(d.selfish, "accept") })
	}
	for open := all; len(open) > 0; {
		inParallel(open, func(d *duel) { d.playOn(selfish) })
		open = filter(open, func(d *duel) bool { return slices.Contains([]string{"waiting", "playing"}, d.game.Status) })
		s.pass(moveSeconds * time.Second)
		inParallel(open, (*duel).awaitReferee)
	}
	return all
}

func inParallel(duels []*duel, do func(*duel)) {
	var all sync.WaitGroup
	for _, d := range duels {
		all.Go(func() { do(d) })
	}
	all.Wait()
}

// send needs no connection, and must succeed.
func (d *duel) send(who *player, method, path string, body object) []byte {
	recorder := httptest.NewRecorder()
	d.app.Server.ServeHTTP(recorder, request(who, method, path, body).request(d.t.Context(), d.server.URL))
	if recorder.Code/100 != 2 {
		panic(fmt.Sprintf("%s %s: %d %s", method, path, recorder.Code, recorder.Body))
	}
	return recorder.Body.Bytes()
}

func (d *duel) signUp() *player {
	made := decode[api.PlayerWithToken](d.send(&player{}, http.MethodPost, "/v1/players", object{"name": "Somebody"}))
	return &player{id: made.ID, token: made.Token}
}

func (d *duel) launchWith(guests ...*player) {
	seats := []object{{"kind": "me"}}
	for _, guest := range guests {
		seats = append(seats, object{"kind": "open", "reserved_for": guest.id})
	}
	body := object{"rules": object{"rated": true, "move_seconds": moveSeconds}, "seats": seats}
	d.game = decode[api.Game](d.send(d.honest, http.MethodPost, "/v1/games", body))
}

func (d *duel) launch() { d.launchWith(d.selfish) }

func (d *duel) invite() {
	d.launch()
	d.move(d.selfish, "accept")
}

func (d *duel) inviteWithPuppet() {
	puppet := d.signUp()
	d.launchWith(d.selfish, puppet)
	d.move(d.selfish, "accept")
	d.move(puppet, "accept")
	d.move(puppet, "resign")
}

func (d *duel) move(who *player, action string) {
	d.game = decode[api.MoveResult](d.send(who, http.MethodPost, "/v1/games/"+d.game.ID+"/"+action, nil)).Game
}

func (d *duel) resign() { d.move(d.selfish, "resign") }

func (d *duel) lead() int { return d.game.Seats[1].Score - d.game.Seats[0].Score }

func (d *duel) look() {
	d.game = decode[api.Game](d.send(&player{}, http.MethodGet, "/v1/games/"+d.game.ID, nil))
}

// playOn plays until the game is over, or the selfish player stops moving.
func (d *duel) playOn(selfish way) {
	for turn := d.game.Turn; turn != nil; turn = d.game.Turn {
		if turn.Seat == 1 && turn.RollCount == 0 && selfish.leave(d) {
			d.look()
			return
		}
		action := "roll"
		if turn.Total >= 20 || d.game.Seats[turn.Seat].Score+turn.Total >= 100 {
			action = "hold"
		}
		d.move([]*player{d.honest, d.selfish}[turn.Seat], action)
	}
}

func (d *duel) awaitReferee() {
	d.timeouts++
	began := time.Now()
	for version := d.game.Version; d.game.Version == version; d.look() {
		if time.Since(began) > hangLimit {
			panic("the referee has not ended the wait in game " + d.game.ID)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
