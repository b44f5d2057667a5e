package handlers_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// helperOf gives a new account that keeps a league.
func (s *service) helperOf(c club, name string) *pigtest.Client {
	helper := s.player(name)
	useKeeperCode(helper, keeperCode(c.Client, c.path)).Want(200)
	s.pass(time.Second)
	return helper
}

func (c club) as(who *pigtest.Client) club { return club{who, c.league, c.path} }

func (c club) setRole(of *pigtest.Client, role string) pigtest.Reply {
	return c.Do("PATCH", c.path+"/keepers/"+of.ID, fmt.Sprintf(`{"role": %q}`, role))
}

func (c club) keepers() []string {
	listed := pigtest.Read[api.KeeperList](c.Get(c.path + "/keepers")).Items
	return each(listed, func(keeper api.Keeper) string { return keeper.Name + " " + keeper.Role })
}

func TestALeaguePassesToItsLongestServingKeeper(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club(pupils(140)...) // which makes more games than a deletion settles before its reply
		later := s.player("Later")
		heir := c.as(s.helperOf(c, "First"))
		useKeeperCode(later, keeperCode(c.Client, c.path)).Want(200)
		games := c.round(inPairs).Games
		bank(c.Client, games[0].ID, 50)
		standings := c.table()

		c.Do("DELETE", "/v1/players/me", "").Want(204)
		equal(t, []any{heir.read().OwnerID, *heir.read().You}, []any{heir.ID, api.LeagueYou{Owner: true}})
		bank(heir.Client, games[1].ID, 10)
		for _, game := range games {
			s.await(game.ID, "pass", func(now api.Game) bool { return now.HostID == heir.ID })
		}
		equal(t, heir.table(), standings)
		equal(t, heir.keepers(), []string{"Later keeper"})
		equal(t, len(listed(heir.Client, "/v1/games?")), 70)
		checkLog(t, s.anyone, games[0].ID)
		heir.Play(games[0].ID, "undo", "").Want(200)
		bank(later, games[0].ID, 50)

		later.Do("DELETE", c.path+"/keepers/"+later.ID, "").Want(204)
		heir.Do("DELETE", c.path+"/rounds/1", "").Want(204)
		last := heir.round(c.atTables([]int{0, 1})).Games[0].ID
		heir.Do("DELETE", "/v1/players/me", "").Want(204)
		later.Get(c.path).Refused(404, "not_found")
		later.Get("/v1/games/"+last).Refused(404, "not_found")
	})
}

func TestALeagueHasSeveralOwners(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Ada", "Bo")
		helper, deputy := c.as(s.helperOf(c, "Helper")), c.as(s.helperOf(c, "Deputy"))
		id := c.round(inPairs).Games[0].ID
		c.setRole(c.Client, "keeper").Refused(400, "invalid_request")
		c.setRole(s.player("Stranger"), "owner").Refused(404, "not_found")
		deputy.setRole(deputy.Client, "owner").Refused(403, "forbidden")
		equal(t, pigtest.Read[api.Keeper](c.setRole(deputy.Client, "owner").Want(200)).Role, "owner")
		equal(t, *deputy.read().You, api.LeagueYou{Owner: true})
		s.phoneAt(deputy, id)
		deputy.Do("DELETE", "/v1/games/"+deputy.Launch(c.between("Ada", "Bo")).ID, "").Want(204)

		// The first owner has lost the laptop, and whoever finds it must get nothing.
		deputy.setRole(c.Client, "keeper").Want(200)
		equal(t, []string{c.read().OwnerID, c.Game(id).HostID}, []string{deputy.ID, deputy.ID})
		equal(t, deputy.keepers(), []string{"Teacher keeper", "Helper keeper"})
		deputy.setRole(c.Client, "owner").Want(200)
		c.Do("DELETE", c.path+"/keepers/"+deputy.ID, "").Want(204)
		equal(t, []any{c.Game(id).HostID, deputy.Game(id).LeagueID}, []any{c.ID, (*string)(nil)})
		deputy.Play(id, "turns", `{"points": 5}`).Refused(403, "forbidden")

		c.setRole(helper.Client, "owner").Want(200)
		helper.Do("DELETE", c.path, "").Want(204)
		c.Get(c.path).Refused(404, "not_found")
		bank(c.Client, id, 50)
	})
}

func TestAHiddenOrErasedNameStaysSo(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Hidden", "Erased", "Errased", "Cy")
		hook := subscribe(t, c.Client, "")
		hook.status.Store(500)
		id := c.Launch(fmt.Sprintf(`{"league_id": %q, "seats": [{"name": "Hidden"}, {"name": "Errased", "external_id": "pupil-7"}]}`,
			c.league.ID)).ID
		bank(c.Client, id, 50)
		c.merge(2, 1).Want(200)
		c.change(0, `{"name": "H."}`).Want(200)
		for range 2 {
			c.Do("DELETE", c.path+"/members/"+c.league.Members[1].ID, "").Want(204)
		}
		c.Do("DELETE", c.path+"/members/nobody", "").Refused(404, "not_found")
		c.change(1, `{"name": "Back"}`).Refused(404, "not_found")
		equal(t, c.table(), []string{"1 H. 1/1 50", "2 Cy 0/0 0"})
		checkLog(t, c.Client, id)

		hook.status.Store(204)
		c.Do("PATCH", hook.path(), `{"enabled": true}`).Want(200)
		hook.await(4)
		forgets := func(text []byte) {
			t.Helper()
			for _, secret := range []string{"Hidden", "rased", "pupil-7"} {
				lacks(t, string(text), secret)
			}
		}
		for _, body := range hook.bodies {
			forgets(body)
		}
		game := "/v1/games/" + id
		checkReplies := func() {
			equal(t, names(s.anyone.Game(id)), []string{"H.", "Former member"})
			for _, path := range []string{
				game, game + "/events", game + "/sheet?format=csv", "/v1/exports", "/v1/exports?format=json",
				"/v1/players/me/export", "/v1/players/me/standings", "/v1/players/me/changes",
			} {
				forgets(c.Get(path).Want(200).Body)
			}
		}
		checkReplies()
		c.Do("DELETE", c.path, "").Want(204)
		checkReplies()
		equal(t, names(c.Do("PATCH", game, `{"seats": [{"index": 0, "name": "Hal"}]}`).Game())[0], "Hal")
	})
}

func TestAKeepersWebhookHearsOfTheLeague(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Ada", "Bo")
		helper, ofLeague := s.helperOf(c, "Helper"), fmt.Sprintf(`, "events": ["game_finished"], "league_id": %q`, c.league.ID)
		s.player("Stranger").Post("/v1/webhooks", `{"url": "http://127.0.0.1:1/"`+ofLeague+"}").Refused(403, "forbidden")
		for _, hook := range []*receiver{subscribe(t, helper, ofLeague), subscribe(t, c.Client, ofLeague)} {
			entered(hook.owner, 100) // which is no game of the league's
			number := c.read().Rounds + 1
			c.playRound(inPairs)
			heard := hook.await(number)
			equal(t, len(heard), number)
			equal(t, []any{*hook.LeagueID, *heard[number-1].LeagueID, *heard[number-1].LeagueRound}, []any{c.league.ID, c.league.ID, number})
		}
		deletions := subscribe(t, c.Client, fmt.Sprintf(`, "events": ["game_deleted"], "league_id": %q`, c.league.ID))
		c.Do("DELETE", c.path+"/rounds/2", "").Want(204)
		deleted := deletions.await(1)[0]
		equal(t, []any{*deleted.LeagueID, *deleted.LeagueRound}, []any{c.league.ID, 2})

		c.Do("DELETE", c.path+"/keepers/"+helper.ID, "").Want(204)
		equal(t, len(pigtest.Read[api.WebhookList](helper.Get("/v1/webhooks")).Items), 0)
		c.Do("DELETE", c.path, "").Want(204)
		equal(t, len(pigtest.Read[api.WebhookList](c.Get("/v1/webhooks")).Items), 0)
	})
}

func TestALeagueThatChangesHandsTakesNoGameTwice(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c, season := s.club("Ada", "Bo"), "game,date,player,points\n"
		for week := 1; week <= 3; week++ {
			season += fmt.Sprintf("g%[1]d,2026-03-0%[1]d,Ada,50\n", week) + fmt.Sprintf("h%[1]d,2026-03-0%[1]d,Bo,50\n", week)
			c.Post("/v1/imports/batch?league_id="+c.league.ID, season, "Content-Type", "text/csv").Want(200)
			equal(t, len(listed(c.Client, "/v1/games?")), 2*week)
			heir := s.helperOf(c, "Heir")
			c.Do("DELETE", "/v1/players/me", "").Want(204)
			c = c.as(heir)
		}
	})
}
