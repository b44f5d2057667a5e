package test

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// homeScreen is an account's games, as an app knows them from the feed alone.
type homeScreen struct {
	mu    sync.Mutex
	games map[string]api.Game
	// dropped counts the games that it had, and was then told to remove.
	dropped int
	// halfWay counts the times that it had a game in play, which then moved on.
	halfWay int
}

func (h *homeScreen) apply(change api.Change) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	known, isKnown := h.games[change.GameID]
	switch {
	case change.Game == nil && isKnown:
		delete(h.games, change.GameID)
		h.dropped++
	case change.Game == nil:
	case change.Game.Version < known.Version:
		return fmt.Errorf("game %s went back from version %d to %d", known.ID, known.Version, change.Game.Version)
	default:
		h.games[change.GameID] = *change.Game
		if isKnown && known.Status == "playing" && change.Game.Version > known.Version {
			h.halfWay++
		}
	}
	return nil
}

// diff is empty if the screen has exactly these games.
func (h *homeScreen) diff(want map[string]api.Game) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if reflect.DeepEqual(want, h.games) {
		return ""
	}
	return cmp.Diff(want, h.games)
}

// pollFeed keeps a screen up to date by long polls, in small pages, until the test ends.
func (p *phone) pollFeed(screen *homeScreen) error {
	for cursor := ""; ; {
		var page api.ChangePage
		if _, err := p.call(http.MethodGet, "/v1/players/me/changes?limit=5&wait=30&cursor="+cursor, "", &page); err != nil {
			return err
		}
		for _, change := range page.Items {
			if err := screen.apply(change); err != nil {
				return err
			}
		}
		cursor = page.Cursor
	}
}

// streamFeed keeps a screen up to date by the stream, until the test ends.
func (p *phone) streamFeed(screen *homeScreen) error {
	return p.keepStreaming(p.t.Context(), "/v1/players/me/stream", p.account().Token, func(changes *pigtest.Stream) (string, error) {
		change, cursor, err := changes.NextChange()
		if err != nil {
			return "", err
		}
		return cursor, screen.apply(change)
	})
}

// story is a game's requests in order. The guest makes those that are marked, and the host the rest.
type story struct {
	// seats has GUEST for the guest's id, if the guest is invited.
	seats string
	steps []storyStep
}

type storyStep struct {
	byGuest      bool
	action, body string
}

const (
	invitedSeats = `[{"kind":"me"},{"kind":"open","reserved_for":"GUEST"}]`
	localSeats   = `[{"name":"Alice"},{"name":"Ben"}]`
)

// stories has each way in which a game enters, changes in and leaves a feed. None ends within a turn, which a feed does not follow.
func stories() []story {
	var (
		accept, decline    = storyStep{true, "accept", ""}, storyStep{true, "decline", ""}
		hostBanks, banks   = storyStep{false, "turns", `{"points":12}`}, storyStep{true, "turns", `{"points":9}`}
		rolls, holds, wins = storyStep{true, "roll", `{"faces":[5]}`}, storyStep{true, "hold", ""}, storyStep{false, "turns", `{"points":100}`}
		undoes, deletes    = storyStep{false, "undo", ""}, storyStep{false, "delete", ""}
	)
	return []story{
		{invitedSeats, nil},
		{invitedSeats, []storyStep{decline}},
		{invitedSeats, []storyStep{deletes}},
		{invitedSeats, []storyStep{accept, hostBanks, rolls, holds, hostBanks}},
		{invitedSeats, []storyStep{accept, hostBanks, banks, hostBanks, banks, wins}},
		{invitedSeats, []storyStep{accept, hostBanks, banks, {true, "resign", ""}}},
		{localSeats, []storyStep{hostBanks, hostBanks, wins, undoes}},
		{localSeats, []storyStep{hostBanks, hostBanks, hostBanks, wins, deletes}},
	}
}

// play launches the story's game and makes its requests, counting each.
func (s story) play(host, guest *phone, made *atomic.Int64) error {
	var game api.Game
	seats := strings.Replace(s.seats, "GUEST", guest.account().ID, 1)
	if _, err := host.call(http.MethodPost, "/v1/games", `{"rules":{"dice":"table"},"first_seat":0,"seats":`+seats+`}`, &game); err != nil {
		return err
	}
	for _, step := range s.steps {
		time.Sleep(host.chance.upTo(longestDelay)) // so that readers see games half way too
		who, path := host, "/v1/games/"+game.ID
		if step.byGuest {
			who = guest
		}
		var err error
		if step.action == "delete" {
			err = who.delete(path)
		} else {
			_, err = who.call(http.MethodPost, path+"/"+step.action, step.body, &api.MoveResult{})
		}
		if err != nil {
			return err
		}
		made.Add(1)
	}
	return nil
}

// delete takes a 404 for success, since a copy of the request may have come first.
func (p *phone) delete(path string) error {
	a, err := p.send(http.MethodDelete, path, "")
	if err == nil && a.Status != http.StatusNoContent && a.Status != http.StatusNotFound {
		err = fmt.Errorf("DELETE %s got %d: %s", path, a.Status, a.Body)
	}
	return err
}

// listGames gives an account's games and invitations as the server lists them.
func listGames(account *pigtest.Client) map[string]api.Game {
	games := map[string]api.Game{}
	for _, list := range []string{"/v1/games?limit=100", "/v1/games?limit=100&invited=true"} {
		for path := list; path != ""; {
			page := pigtest.Read[api.GamePage](account.Get(path))
			for _, game := range page.Items {
				games[game.ID] = game
			}
			path = ""
			if page.NextCursor != nil {
				path = list + "&cursor=" + *page.NextCursor
			}
		}
	}
	return games
}

func TestAnAppThatKnowsOnlyTheFeedEndsWithTheServersGames(t *testing.T) {
	const games, accounts = 200, 4
	c := serve(t, 2, pigtest.PostgresURL(t))
	proxy, all := newBadProxy(t, c.urls()), newPhones(t, c)
	all.urls = []string{proxy.url}

	var (
		players [accounts]*phone
		screens [accounts][2]homeScreen
		made    atomic.Int64
	)
	readers, writers := newCrew(t), newCrew(t)
	for i := range players {
		players[i] = all.signUp()
		polled, streamed := &screens[i][0], &screens[i][1]
		polled.games, streamed.games = map[string]api.Game{}, map[string]api.Game{}
		readers.run(func() error { return players[i].pollFeed(polled) })
		readers.run(func() error { return players[i].streamFeed(streamed) })
	}
	deleted := 0
	for i := range games {
		story := stories()[i/accounts%len(stories())]
		if len(story.steps) > 0 && story.steps[len(story.steps)-1].action == "delete" {
			deleted++
		}
		writers.run(func() error { return story.play(players[i%accounts], players[(i+1)%accounts], &made) })
	}
	for i, instance := range c {
		writers.until("the games are under way", func() bool { return made.Load() >= int64(i+1)*games })
		instance.Restart()
	}
	writers.wait()
	proxy.strays.Wait()

	dropped, halfWay := 0, 0
	for i, player := range players {
		want := listGames(player.account().At(c[0].URL))
		for j := range screens[i] {
			screen := &screens[i][j]
			catchUp(t, readers, screen, want)
			dropped += screen.dropped
			halfWay += screen.halfWay
		}
	}
	c.verify(t, games-deleted)
	t.Logf("%d requests in games; %d games dropped from screens; %v", made.Load(), dropped, proxy)
	if dropped == 0 || proxy.cutStreams.Load() == 0 {
		t.Error("no game was removed from a screen or no stream was cut, so the test has shown little")
	}
	if halfWay == 0 {
		t.Error("no screen saw a game half way")
	}
}

// catchUp waits until a screen has exactly these games, and says how it differs if it never does.
func catchUp(t *testing.T, readers *crew, screen *homeScreen, want map[string]api.Game) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Logf("(-server +screen)\n%s", screen.diff(want))
		}
	}()
	readers.until("the screen has the server's games", func() bool { return screen.diff(want) == "" })
}
