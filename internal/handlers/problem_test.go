package handlers_test

import (
	"cmp"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/wire"
)

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	game := host.Launch(atTable)
	route := "/v1/games/" + game.ID
	for _, bad := range []struct {
		request, body, contentType string
		status                     int
		code, field, says          string
	}{
		{request: "GET /v1/nothing", status: 404, code: "not_found", says: "no such route"},
		{request: "GET /nothing", status: 404, code: "not_found", says: "no such route"},
		{request: "GET /v1/games/nothing", status: 404, code: "not_found", says: "no such game"},
		{request: "GET /v1/games/%00%ff", status: 404, code: "not_found", says: "no such game"},
		{request: "PUT /v1/games", status: 405, code: "method_not_allowed", says: "Allow"},
		{request: "GET " + route + "/roll", status: 405, code: "method_not_allowed", says: "Allow"},
		{body: atTable, contentType: "text/plain", status: 415, code: "unsupported_media_type", says: "application/json"},
		{body: `{"seats": "` + strings.Repeat("x", 1<<20) + `"}`, status: 413, code: "too_large", says: "1 MiB"},
		{body: `{"seats": [`, says: "not valid JSON"},
		{body: atTable + atTable, says: "not valid JSON"},
		{body: "{\"seats\": [{\"name\": \"\xff\"}]}", says: "UTF-8"},
		{body: `[]`, says: "a JSON object"},
		{body: `null`, field: "/seats", says: "is needed"},
		{body: strings.Repeat("[", 100_000), says: "not valid JSON"},
		{body: "", field: "/seats", says: "is needed"},
		{body: `{"seats": []}`, field: "/seats", says: "cannot be empty"},
		{body: `{"seats": [` + strings.Repeat(`{"kind": "open"},`, 100) + `{}]}`, field: "/seats", says: "at most 100"},
		{body: `{"seats": [{}]}`, field: "/seats/0/name", says: "needs a name"},
		{body: `{"seats": [{"name": "Zoë"}, {"name": "ZOË"}]}`, field: "/seats/1/name", says: "Two seats"},
		{body: `{"seats": [{"kind": "me"}, {"kind": "me"}]}`, field: "/seats/1/kind", says: "one seat"},
		{body: `{"seats": [{"kind": "bot"}]}`, field: "/seats/0/strategy", says: "needs a strategy"},
		{body: `{"seats": [{"kind": "bot", "strategy": "optimal"}], "rules": {"dice": "table"}}`, field: "/seats/0/kind", says: "real dice"},
		{body: `{"seats": [{"name": "A"}], "first_seat": 1}`, field: "/first_seat", says: "no seat 1"},
		{body: `{"seats": [{"name": "A", "hat": "B"}]}`, field: "/seats/0/hat", says: "no field"},
		{body: `{"seats": [{"name": "A"}], "rules": {"variant": "pass_the_pigs"}}`, field: "/rules/variant", says: "pig, two_dice, big_pig, hog"},
		{body: `{"seats": [{"name": "A"}], "rules": {"target": 0}}`, field: "/rules/target", says: "from 1 to 10000"},
		{body: `{"seats": [{"name": "A"}], "rules": {"target": 1.5}}`, field: "/rules/target", says: "whole number"},
		{body: `{"seats": [{"name": "A"}], "rules": {"target": 1e2}}`, field: "/rules/target", says: "whole number"},
		{body: `{"seats": [{"name": "A"}], "first_seat": 0.0}`, field: "/first_seat", says: "whole number"},
		{body: `{"seats": [{"name": "A"}], "rules": {"target": "100"}}`, field: "/rules/target", says: "whole number"},
		{body: `{"seats": [{"name": "A"}], "rules": {"rated": true}}`, field: "/seats", says: "rated game needs"},
		{body: `{"seats": [{"name": "A"}], "played_at": "yesterday"}`, field: "/played_at", says: "a time such as"},
		{body: `{"seats": [{"name": "A"}], "played_at": "2026-02-31T00:00:00Z"}`, says: "time"},
		{body: `{"seats": [{"name": "A"}], "external_id": "a\u0000"}`, field: "/external_id", says: "control characters"},
		{request: "POST " + route + "/roll", body: `{"faces": [7]}`, field: "/faces/0", says: "from 1 to 6"},
		{request: "POST " + route + "/roll", body: `{"faces": [2], "seat": 5}`, field: "/seat", says: "no seat 5"},
		{request: "POST " + route + "/roll?faces=2", field: "faces", says: "no parameter"},
		{request: "POST " + route + "/turns", field: "/points", says: "rolls, or its points"},
		{request: "GET " + route + "/events?after=-1", field: "after", says: "whole number"},
		{request: "GET " + route + "/events?wait=61", field: "wait", says: "from 0 to 60"},
		{request: "GET " + route + "/events?limit=many", field: "limit", says: "from 1 to 1000"},
		{request: "GET /v1/games?external_id=%00", field: "external_id", says: "control characters"},
		{request: "GET /v1/advice", field: "scores", says: "is needed"},
	} {
		method, path, _ := strings.Cut(cmp.Or(bad.request, "POST /v1/games"), " ")
		problem := host.Do(method, path, bad.body, "Content-Type", cmp.Or(bad.contentType, "application/json")).
			Refused(cmp.Or(bad.status, 400), cmp.Or(bad.code, "invalid_request"))
		fields := each(problem.Errors, func(f api.Fault) string { return wire.Value(f.Field) })
		if !strings.Contains(problem.Detail, bad.says) || strings.Contains(strings.ToLower(problem.Detail), "unmarshal") ||
			bad.field != "" && (len(fields) == 0 || fields[0] != bad.field) {
			t.Errorf("%s %.80s: want %q about %q, got %q about %q", path, bad.body, bad.says, bad.field, problem.Detail, fields)
		}
	}
	equal(t, host.Game(game.ID), game)
	equal(t, listed(host, "/v1/games?"), []string{game.ID})
}

func TestTheWaysInWhichClientsLeaveOutABody(t *testing.T) {
	host := serve(t).player("Host")
	for _, body := range []string{"", "{}", "null", " \n"} {
		host.Play(host.Launch(onScreen).ID, "roll", body).Want(200)
		host.Post("/v1/players/me/token", body).Want(200)
	}
}

func TestTheTokenIsCheckedBeforeTheContract(t *testing.T) {
	s := serve(t)
	reply := s.anyone.Post("/v1/games", `{"broken`)
	reply.Refused(401, "unauthenticated")
	equal(t, reply.Header.Get("WWW-Authenticate"), "Bearer")
}

func TestTheContractIsServed(t *testing.T) {
	s := serve(t)
	equal(t, s.anyone.Get("/openapi.yaml").Want(200).Body, api.YAML)
	contains(t, string(s.anyone.Get("/openapi.json").Want(200).Body), `"operationId":"roll"`)
}
