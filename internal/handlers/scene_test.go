package handlers_test

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// scene has the callers and the things that a line of the access table names. Each is made when it is first named.
type scene struct {
	*service
	callers map[string]*pigtest.Client
	things  map[string]string
}

func newScene(s *service) *scene {
	return &scene{service: s, callers: map[string]*pigtest.Client{}, things: map[string]string{}}
}

func (s *scene) caller(kind string) *pigtest.Client {
	if s.callers[kind] == nil {
		s.callers[kind] = s.newCaller(kind)
	}
	return s.callers[kind]
}

func (s *scene) newCaller(kind string) *pigtest.Client {
	switch kind {
	case "nobody":
		return s.anyone
	case "revoked":
		device := s.newDevice()
		s.caller("host").Do("DELETE", "/v1/players/me/tokens/"+device.ID, "").Want(204)
		return pigtest.NewClient(s.t, s.URL, device.Token)
	case "banned":
		troll := s.player(kind)
		s.moderate(troll, ban)
		return troll
	case "host": // who so has an identity
		user := `{"name": "host", "external_id": "` + rand.Text() + `"}`
		return s.withToken(s.operator().Post("/v1/operator/sign-in", user))
	case "read", "keep":
		return scoped(s.caller("host"), `{"scope": "`+kind+`"}`)
	case "league":
		return scoped(s.caller("host"), s.fill(`{"scope": "keep", "league_id": "{league}"}`))
	case "partner":
		partner, path := s.player(kind), s.fill("/v1/leagues/{league}")
		useKeeperCode(partner, keeperCode(s.caller("host"), path)).Want(200)
		s.caller("host").Do("PATCH", path+"/keepers/"+partner.ID, `{"role": "owner"}`).Want(200)
		return partner
	case "phone":
		phone := s.player(kind)
		useKeeperCode(phone, keeperCode(s.caller("host"), s.fill("/v1/games/{table}"))).Want(200)
		return phone
	case "reader":
		return pigtest.NewClient(s.t, s.URL, readKey)
	case "operator":
		return s.operator()
	default:
		return s.player(kind)
	}
}

// made is what a reply gives of a new thing.
type made struct{ ID, Token, Code string }

func (s *scene) post(path, body string) made {
	return pigtest.Read[made](s.caller("host").Post(path, body))
}

func (s *scene) newDevice() made { return s.post("/v1/players/me/tokens", "{}") }

var sceneWord = regexp.MustCompile(`\{\w+\}`)

// fill replaces each {word} of a text.
func (s *scene) fill(text string) string {
	return sceneWord.ReplaceAllStringFunc(text, func(word string) string { return s.thing(strings.Trim(word, "{}")) })
}

func (s *scene) thing(word string) string {
	if s.things[word] == "" {
		s.things[word] = s.newThing(word)
	}
	return s.things[word]
}

func (s *scene) newThing(word string) string {
	host := s.caller("host")
	switch word {
	case "host", "keeper", "outsider":
		return s.caller(word).ID
	case "device":
		return s.newDevice().ID
	case "identity":
		return identities(host)[0].ID
	case "report":
		return s.post("/v1/reports", s.fill(`{"player_id": "{outsider}", "reason": "Rude."}`)).ID
	case "link":
		return s.post("/v1/players/me/link", "").Code
	case "seek": // for a table of six, which it takes more scenes to fill than there are
		return s.post("/v1/seeks", `{"players": 6}`).ID
	case "joinCode":
		return *host.Game(s.thing("waiting")).JoinCode
	case "receiver":
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		s.t.Cleanup(server.Close)
		return server.URL
	case "webhook":
		return s.post("/v1/webhooks", s.fill(`{"url": "{receiver}"}`)).ID
	case "delivery":
		path := "/v1/webhooks/" + s.thing("webhook") + "/deliveries"
		host.Launch(atTable)
		return pigtest.Read[api.DeliveryPage](host.Get(path)).Items[0].ID
	case "league":
		return s.kept("/v1/leagues/", s.post("/v1/leagues", `{"name": "5b", "rules": {"dice": "table"}, "members": [{"name": "Alice"}, {"name": "Ben"}]}`).ID)
	case "member":
		return s.post(s.fill("/v1/leagues/{league}/members"), `{"name": "Cara"}`).ID
	case "round":
		host.Post(s.fill("/v1/leagues/{league}/rounds"), `{"table_size": 2}`).Want(201)
		return "1"
	case "table":
		id := pigtest.Read[api.Round](host.Get(s.fill("/v1/leagues/{league}/rounds/{round}"))).Games[0].ID
		return bank(host, id, 5).Game.ID
	case "rung":
		s.caller("phone")
		host.Post(s.fill("/v1/leagues/{league}/rounds/{round}/finish"), "").Want(200)
		return s.thing("table")
	case "keeperCode":
		return keeperCode(host, s.fill("/v1/games/{local}"))
	default:
		return s.kept("/v1/games/", s.newGame(word))
	}
}

// kept lets the keeper keep a game or a league, and gives its id back.
func (s *scene) kept(path, id string) string {
	useKeeperCode(s.caller("keeper"), keeperCode(s.caller("host"), path+id)).Want(200)
	return id
}

// newGame makes a game with table dice, in which the host is to play if anyone is.
func (s *scene) newGame(word string) string {
	host, guest := s.caller("host"), s.caller("guest")
	launch := func(seats string) api.Game {
		return host.Launch(`{"rules": {"dice": "table", "target": 20}, "first_seat": 0, "seats": [` + seats + `]}`)
	}
	const two = `{"kind": "me"}, {"kind": "open"}`
	var id string
	switch word {
	case "local": // each has had a turn
		id = launch(`{"name": "Alice"}, {"name": "Ben"}`).ID
		bank(host, id, 5)
		bank(host, id, 6)
	case "invitation":
		id = host.Launch(inviting(guest)).ID
	case "waiting":
		id = join(guest, launch(two+`, {"kind": "open"}`)).Game().ID
	case "playing":
		id = join(guest, launch(two)).Game().ID
	case "rolled":
		id = host.Play(s.thing("playing"), "roll", `{"faces": [4]}`).Move().Game.ID
	case "rated":
		id = guest.Play(join(guest, host.Launch(rated)).Game().ID, "resign", "").Move().Game.ID
	case "finished":
		id = bank(host, s.thing("playing"), 20).Game.ID
	default:
		s.t.Fatalf("%s names {%s}, which no scene has", accessFile, word)
	}
	return id
}
