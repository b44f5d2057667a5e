package handlers_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// heard gives the next messages of a stream with events, each in a few words.
func heard(t *testing.T, stream *pigtest.Stream, messages int) (lines []string) {
	t.Helper()
	for range messages {
		m, err := stream.NextMessage()
		pigtest.Check(t, err)
		switch {
		case m.Event == nil && m.Game == nil:
			lines = append(lines, "removed")
		case m.Event == nil:
			lines = append(lines, fmt.Sprint(m.Game.Status, " at ", m.Game.Version))
		case m.You == nil:
			lines = append(lines, fmt.Sprint(m.Event.Version, " ", m.Event.Type))
		default:
			lines = append(lines, fmt.Sprint(m.Event.Version, " ", m.Event.Type, " ", m.You.Actions))
		}
	}
	return lines
}

func TestOneStreamAndShortRepliesAreEnoughToPlay(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		alice, ben := s.player("Alice"), s.player("Ben")
		stream, strangers := ben.FollowWithEvents(""), s.player("Cara").FollowWithEvents("")
		id := join(ben, alice.Launch(invite)).Game().ID
		equal(t, heard(t, stream, 3), []string{"2 player_joined", "3 game_started [resign]", "playing at 3"})

		roll := func(body string, headers ...string) pigtest.Reply {
			return alice.Post("/v1/games/"+id+"/roll", body, append(headers, "Prefer", "wait=1, return=minimal")...).Want(204)
		}
		first := roll(`{"faces": [4]}`, key, "first")
		equal(t, []string{string(first.Body), first.Header.Get("ETag")}, []string{"", alice.Get("/v1/games/" + id).Header.Get("ETag")})
		roll(`{"faces": [1]}`, "If-Match", first.Header.Get("ETag"))
		equal(t, roll(`{"faces": [4]}`, key, "first").Header.Get("ETag"), first.Header.Get("ETag"))
		equal(t, heard(t, stream, 4), []string{"4 rolled [resign]", "5 rolled", "6 turn_ended [commit roll turns resign]", "playing at 6"})

		ben.Post("/v1/games/"+id+"/turns", `{"points": 100}`, "Prefer", "return=representation").Want(200)
		equal(t, heard(t, stream, 3), []string{"7 turn_ended", "8 game_finished [rematch]", "finished at 8"})
		s.Live.Close()
		if m, err := strangers.NextMessage(); !errors.Is(err, io.EOF) {
			t.Errorf("a stranger's stream has %+v: %v", m, err)
		}
	})
}

func TestAStreamThatIsOpenedMidGameHasEveryLaterMoveAndNoEarlierOne(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(atTable).ID
		host.Play(id, "roll", `{"faces": [4]}`).Want(200)
		stream := host.FollowWithEvents("")
		equal(t, heard(t, stream, 1), []string{"playing at 3"})
		host.Play(id, "roll", `{"faces": [5]}`).Want(200)
		host.Do("DELETE", "/v1/games/"+id, "").Want(204)
		lines := heard(t, stream, 2)
		equal(t, []string{strings.Fields(lines[0])[0], lines[1]}, []string{"4", "removed"})
	})
}

func TestAStreamReachesAClientOfHTTP10WithNoChunks(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	id := host.Launch(atTable).ID
	host.Play(id, "abandon", "").Want(200)
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
	pigtest.Check(t, err)
	defer func() { _ = conn.Close() }()
	_, err = fmt.Fprintf(conn, "GET /v1/games/%s/stream HTTP/1.0\r\n\r\n", id)
	pigtest.Check(t, err)
	reply, err := io.ReadAll(bufio.NewReader(conn))
	pigtest.Check(t, err)
	_, body, _ := strings.Cut(string(reply), "\r\n\r\n")
	equal(t, []bool{strings.HasPrefix(body, "retry: 1000\n\nid: 1\n"), strings.Contains(body, "\r")}, []bool{true, false})
	contains(t, body, "game_abandoned")
}
