package handlers_test

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/storage"
)

func withStorageQuota(bytes int) func(*app.Config) {
	return func(c *app.Config) { c.Limits, c.StorageQuota = true, bytes }
}

// launches counts the games that an account can launch before it is refused.
func launches(t *testing.T, who *pigtest.Client, body string, headers ...string) int {
	t.Helper()
	return untilLimited(t, 250, func(int) pigtest.Reply { return who.Post("/v1/games", body, headers...) })
}

// waysToMakeGames prepares a request of each kind that stores a new game. It takes a number that makes it unlike the last.
func waysToMakeGames(host *pigtest.Client) map[string]func(n int) pigtest.Reply {
	league := pigtest.Read[api.League](host.Post("/v1/leagues", `{"name": "Club", "members": [{"name": "A"}, {"name": "B"}]}`).Want(201))
	over := host.Launch(atTable)
	bank(host, over.ID, 100)
	season := func(n int) string { return fmt.Sprintf("game,player,points\n%d,Ben,0\n%[1]d,Alice,100\n", n) }
	return map[string]func(int) pigtest.Reply{
		"launch": func(int) pigtest.Reply { return host.Post("/v1/games", atTable) },
		"seek":   func(int) pigtest.Reply { return host.Post("/v1/seeks", "") },
		"round":  func(int) pigtest.Reply { return host.Post("/v1/leagues/"+league.ID+"/rounds", `{"table_size": 2}`) },
		"sheet": func(int) pigtest.Reply {
			return host.Post("/v1/imports", "Alice,Ben\n100,\n", "Content-Type", "text/csv")
		},
		"season": func(n int) pigtest.Reply {
			return host.Post("/v1/imports/batch", season(n), "Content-Type", "text/csv")
		},
		"rematch": func(int) pigtest.Reply { return host.Post("/v1/games/"+over.ID+"/rematch", "") },
	}
}

func TestPastItsStorageAnAccountMakesNoGameAndPlaysOn(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		ways := waysToMakeGames(host)
		game := host.Post("/v1/games", atTable, key, "first").Game()
		launches(t, host, `{"seats": [{"name": "A"}]}`)
		for name, send := range ways {
			if reply := send(1); reply.Status != 429 {
				t.Errorf("a %s got %d: %s", name, reply.Status, reply.Body)
			}
		}
		equal(t, host.Post("/v1/games", atTable, key, "first").Want(201).Game().ID, game.ID)
		host.Post("/v1/imports?dry_run=true", "Alice,Ben\n100,\n", "Content-Type", "text/csv").Want(200)
		equal(t, bank(host, game.ID, 100).Game.Status, "finished")
	}, withStorageQuota(40<<10))
}

func TestAnAccountHasHalfOfItsAddressesStorage(t *testing.T) {
	s := serve(t, withStorageQuota(40<<10))
	first, second, third := s.player("First"), s.player("Second"), s.player("Third")
	share := launches(t, first, atTable)
	equal(t, launches(t, second, atTable, key, "one"), 250) // its repeats cost nothing
	equal(t, 1+launches(t, second, atTable), share)
	if left := launches(t, third, atTable); left > 1 || share < 5 {
		t.Errorf("an account launched %d games, and a third at its address %d", share, left)
	}
	if elsewhere := launches(t, s.player("Fourth"), atTable, forwardedFor, "203.0.113.7"); elsewhere != share {
		t.Errorf("another address launched %d games", elsewhere)
	}

	signedIn := pigtest.Read[api.PlayerWithToken](s.operator().Post("/v1/operator/sign-in", `{"external_id": "7", "name": "User"}`))
	equal(t, launches(t, pigtest.NewClient(t, s.URL, signedIn.Token), atTable), share)
}

func TestWhatIsChargedIsAboutWhatTheDiskTakes(t *testing.T) {
	var seats []string
	for i := range 80 {
		seats = append(seats, fmt.Sprintf(`{"name": "%064d", "external_id": "%0128d"}`, i, i))
	}
	crowded := `{"rules": {"dice": "table"}, "seats": [` + strings.Join(seats, ",") + `]}`
	for body, quota := range map[string]int{atTable: 256 << 10, crowded: 4 << 20} {
		t.Run(fmt.Sprint(quota), func(t *testing.T) {
			s := serve(t, withStorageQuota(quota))
			size := func() float64 {
				s.restart(0) // which empties the write-ahead log into the file
				file, err := os.Stat(s.config.Database)
				pigtest.Check(t, err)
				return float64(file.Size())
			}
			host, before := s.player("Host"), size()
			untilLimited(t, 140, func(int) pigtest.Reply {
				reply := host.Post("/v1/games", body)
				if reply.Status == 201 {
					bank(host, reply.Game().ID, 100)
				}
				return reply
			})
			taken := (size() - before) / float64(quota/2)
			if taken < 0.5 || taken > 1.5 {
				t.Errorf("the disk took %.2f times an account's quota", taken)
			}
		})
	}
}

func TestANearlyFullDiskIsKeptForTheGamesInPlay(t *testing.T) {
	var free atomic.Uint64
	free.Store(1 << 30)
	s := serve(t, func(c *app.Config) {
		c.DiskOf = func(string) (storage.Disk, error) { return storage.Disk{Total: 50 << 30, Free: free.Load()}, nil }
	})
	host := s.player("Host")
	ways := waysToMakeGames(host)
	game := host.Post("/v1/games", atTable, key, "first").Game()

	free.Store(500 << 20)
	for _, send := range ways {
		contains(t, string(send(1).Want(503).Body), "nearly full")
	}
	equal(t, host.Post("/v1/games", atTable, key, "first").Want(201).Game().ID, game.ID)
	equal(t, bank(host, game.ID, 100).Game.Status, "finished")
	s.anyone.Get("/readyz").Want(200)

	free.Store(1 << 30)
	for name, send := range ways {
		if reply := send(1); reply.Status/100 != 2 {
			t.Errorf("a %s got %d: %s", name, reply.Status, reply.Body)
		}
	}
}
