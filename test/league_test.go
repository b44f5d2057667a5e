package test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// club does at random all that changes a league's standings.
type club struct {
	*phone
	league api.League
	path   string
	steps  atomic.Int64

	mu    sync.Mutex
	games []string
	// done counts the successes of each kind of request.
	done map[string]int
}

func newClub(t *testing.T, owner *phone, members int) *club {
	var roster []string
	for i := range members {
		roster = append(roster, fmt.Sprintf(`{"name":"Pupil %d"}`, i))
	}
	c := &club{phone: owner, done: map[string]int{}}
	_, err := owner.call(http.MethodPost, "/v1/leagues", `{"name":"4B","rules":{"dice":"table","target":30},"members":[`+strings.Join(roster, ",")+`]}`, &c.league)
	pigtest.Check(t, err)
	c.path = "/v1/leagues/" + c.league.ID
	return c
}

func (c *club) someMember() string { return c.league.Members[c.chance.below(len(c.league.Members))].ID }

func (c *club) someGame() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.games[len(c.games)-1-c.chance.below(min(len(c.games), 8))]
}

// try sends a request that the rules may refuse, and calls succeeded under the lock if they do not.
func (c *club) try(kind, method, path, body string, succeeded func(answer) error) error {
	a, err := c.send(method, path, body)
	c.steps.Add(1)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err != nil:
		return err
	case a.Status >= http.StatusInternalServerError:
		return fmt.Errorf("%s %s got %d: %s", method, path, a.Status, a.Body)
	case a.Status >= http.StatusBadRequest:
		return nil
	}
	c.done[kind]++
	if succeeded == nil {
		return nil
	}
	return succeeded(a)
}

func (c *club) startRound() error {
	return c.try("round", http.MethodPost, c.path+"/rounds", `{"table_size":3}`, func(a answer) error {
		var round api.Round
		err := a.decode(&round)
		for _, game := range round.Games {
			c.games = append(c.games, game.ID)
		}
		return err
	})
}

func (c *club) step() error {
	game, points := "/v1/games/"+c.someGame(), 2*c.chance.below(18)
	switch luck := c.chance.below(40); {
	case luck < 18:
		return c.try("turn", http.MethodPost, game+"/turns", fmt.Sprintf(`{"points":%d}`, points), nil)
	case luck < 26:
		body := fmt.Sprintf(`{"round":1,"seat":%d,"points":%d,"drop_later":true}`, c.chance.below(2), points)
		return c.try("correction", http.MethodPost, game+"/corrections", body, nil)
	case luck < 31:
		return c.try("undo", http.MethodPost, game+"/undo", "", nil)
	case luck < 32:
		return c.try("deletion", http.MethodDelete, game, "", nil)
	case luck < 34:
		return c.mergeIntoNewcomer()
	case luck < 36:
		return c.ringAndGoOn()
	default:
		return c.try("bell", http.MethodPost, game+"/finish", "", nil)
	}
}

// mergeIntoNewcomer picks two who can be merged, which those who have shared a round cannot.
func (c *club) mergeIntoNewcomer() error {
	a, err := c.send(http.MethodPost, c.path+"/members", fmt.Sprintf(`{"name":"Newcomer %d"}`, c.chance.below(1e9)))
	var newcomer api.Member
	if err == nil {
		err = a.decode(&newcomer)
	}
	if err != nil {
		return err
	}
	return c.try("merge", http.MethodPatch, c.path+"/members/"+c.someMember(), fmt.Sprintf(`{"merge_into":%q}`, newcomer.ID), nil)
}

func (c *club) ringAndGoOn() error {
	var league api.League
	if _, err := c.call(http.MethodGet, c.path, "", &league); err != nil {
		return err
	}
	if err := c.try("round's bell", http.MethodPost, fmt.Sprintf("%s/rounds/%d/finish", c.path, league.Rounds), "", nil); err != nil {
		return err
	}
	return c.startRound()
}

type merit struct{ games, wins, points int }

// recount works out each member's results from the games' logs alone, as an app that knows no corrections would.
func (c *club) recount(reader *pigtest.Client) (merits map[string]merit, games int) {
	merits = map[string]merit{}
	for _, id := range c.games {
		if reader.Get("/v1/games/"+id).Status == http.StatusNotFound {
			continue
		}
		games++
		var result api.Event
		for _, event := range reader.Log(id) {
			if event.Type == "game_finished" || event.Type == "undone" {
				result = event
			}
		}
		for i, seat := range result.Seats {
			m := merits[*seat.MemberID]
			m.games++
			m.points += result.Scores[i]
			if slices.Contains(result.Winners, i) {
				m.wins++
			}
			merits[*seat.MemberID] = m
		}
	}
	return merits, games
}

func TestStandingsEqualARecountAfterMendingAndKills(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, database string) {
		const kills, stepsBetween = 4, 120
		service := serve(t, 1, database)
		c, keepers := newClub(t, newPhones(t, service).signUp(), 24), newCrew(t)
		pigtest.Check(t, c.startRound())
		var stop atomic.Bool
		for range 4 {
			keepers.run(func() (err error) {
				for err == nil && !stop.Load() {
					err = c.step()
				}
				return err
			})
		}
		for kill := range int64(kills) {
			keepers.until("the night goes on", func() bool { return c.steps.Load() > (kill+1)*stepsBetween })
			time.Sleep(c.chance.upTo(20 * time.Millisecond))
			service[0].Restart()
		}
		keepers.until("every kind of request has succeeded", func() bool {
			c.mu.Lock()
			defer c.mu.Unlock()
			return len(c.done) == 8
		})
		stop.Store(true)
		keepers.wait()
		service[0].Restart()

		reader := pigtest.NewClient(t, service[0].URL, "")
		want, games := c.recount(reader)
		got := map[string]merit{}
		for _, line := range pigtest.Read[api.LeagueStandings](reader.Get(c.path + "/standings")).Items {
			if line.Games > 0 {
				got[line.MemberID] = merit{line.Games, line.Wins, line.Points}
			}
		}
		if len(want) == 0 || !maps.Equal(got, want) {
			t.Errorf("after %v, the standings have\n%v, and the logs\n%v", c.done, got, want)
		}
		service.verify(t, games)
		if c.resent.Load() == 0 {
			t.Error("no kill interrupted a request")
		}
	})
}
