package handlers_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func TestALaunchAndAMergeOfItsMembersNeverBothSucceed(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club(pupils(60)...)
		for pair := 0; pair < 60; pair += 2 {
			replies := atOnce(2, func(i int) pigtest.Reply {
				if i == 0 {
					return c.merge(pair, pair+1)
				}
				return c.Post("/v1/games", c.between(c.league.Members[pair].Name, c.league.Members[pair+1].Name))
			})
			if got := fmt.Sprint(replies[0].Status, replies[1].Status); got != "200 400" && got != "400 201" {
				t.Fatalf("the merge and the launch got %s", got)
			}
		}
	})
}

// during sends a long season, and does something once its first games are stored.
func (c club) during(t *testing.T, importer *pigtest.Client, meanwhile func()) (reply pigtest.Reply, storedThen int) {
	replied := make(chan pigtest.Reply, 1)
	go func() { replied <- sendSeason(importer, "league_id="+c.league.ID, seasonOf(3000)) }()
	pigtest.Eventually(t, "the first games are stored", func() bool { return len(replied) > 0 || c.played() > 0 })
	meanwhile()
	storedThen = c.played()
	return <-replied, storedThen
}

func (c club) played() int {
	return pigtest.Read[api.LeagueStandings](c.Get(c.path + "/standings")).Items[0].Games
}

func TestAKeeperWhoIsRemovedStoresAndReadsNoMore(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c, keeper := s.club("Ana", "Bo"), s.player("Keeper")
		c.Do("PATCH", c.path, `{"rules": {"target": 100}}`).Want(200)
		useKeeperCode(keeper, keeperCode(c.Client, c.path)).Want(200)
		addMember := func() pigtest.Reply { return keeper.Post(c.path+"/members", `{"name": "Cy"}`, "Idempotency-Key", "cy") }
		addMember().Want(201)
		startRound := func() pigtest.Reply {
			return keeper.Post(c.path+"/rounds", `{"table_size": 2}`, "Idempotency-Key", "1")
		}
		startRound().Want(201)

		reply, storedThen := c.during(t, keeper, func() { c.Do("DELETE", c.path+"/keepers/"+keeper.ID, "").Want(204) })
		reply.Refused(403, "forbidden")
		equal(t, c.played(), storedThen)
		addMember().Refused(403, "forbidden")
		startRound().Refused(403, "forbidden")
	})
}

func TestAKeepersImportTellsNothingOfTheOwnersOtherLeagues(t *testing.T) {
	s := serve(t)
	a, keeper := s.club("Ana", "Bo"), s.player("Keeper")
	useKeeperCode(keeper, keeperCode(a.Client, a.path)).Want(200)
	b := pigtest.Read[api.League](a.Post("/v1/leagues", `{"name": "B", "members": [{"name": "Ana"}, {"name": "Bo"}]}`))
	intoA := "league_id=" + a.league.ID
	unknown := importSeason(keeper, intoA+"&dry_run=true", seasonOf(1))

	secret := importSeason(a.Client, "league_id="+b.ID, seasonOf(1))
	equal(t, importSeason(keeper, intoA+"&dry_run=true", seasonOf(1)), unknown)
	equal(t, statuses(importSeason(keeper, intoA, seasonOf(1))), "c")
	a.Do("DELETE", "/v1/games/"+*secret.Items[0].GameID, "").Want(204)
	equal(t, statuses(importSeason(keeper, intoA, seasonOf(1))), "s")
}

// A transaction that waits for one account must hold no later one, or it could deadlock with an invitation.
func TestABlockLocksItsAccountsInTheOrderOfAnInvitation(t *testing.T) {
	t.Parallel()
	s := open(t, pigtest.PostgresURL(t))
	first, second := s.player("First"), s.player("Second")
	conn, err := pgx.Connect(t.Context(), s.config.Database)
	pigtest.Check(t, err)
	lock := func(who *pigtest.Client) error {
		_, err := conn.Exec(t.Context(), "SELECT 1 FROM players WHERE public_id = $1 FOR UPDATE NOWAIT", who.ID)
		return err
	}
	_, err = conn.Exec(t.Context(), "BEGIN")
	pigtest.Check(t, errors.Join(err, lock(first)))

	blocked := make(chan pigtest.Reply, 1)
	go func() { blocked <- second.Do("PUT", "/v1/players/me/blocks/"+first.ID, "") }()
	pigtest.Eventually(t, "the block waits", func() bool {
		const waiting = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
		return pigtest.QueryText(t, s.config.Database, waiting) == "1"
	})
	pigtest.Check(t, errors.Join(lock(second), conn.Close(t.Context())))
	(<-blocked).Want(204)
}
