package handlers_test

import (
	"testing"

	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/wire"
)

func TestTheQuotaOfBotGamesHoldsHoweverTheyComeAbout(t *testing.T) {
	// These bots never hold, so their games do not end.
	const bots = `{"kind": "bot", "strategy": "hold_at_20", "hold_at": 10000}, {"kind": "bot", "strategy": "hold_at_20", "hold_at": 10000}`
	withBots := func(seat string) string {
		return `{"rules": {"target": 10000}, "first_seat": 0, "seats": [{"kind": "` + seat + `"}, ` + bots + `]}`
	}
	onEach(t, func(t *testing.T, s *service) {
		host, guest := s.player("Host"), s.player("Guest")
		ids := each(make([]int, 24), func(int) string { return host.Launch(withBots("me")).ID })
		reasons := map[string]int{}
		for _, reply := range atOnce(len(ids), func(i int) pigtest.Reply { return host.Play(ids[i], "resign", "") }) {
			reasons[wire.Value(reply.Move().Game.Reason)]++
		}
		equal(t, reasons, map[string]int{"": 20, "bot_quota": 4})

		host.Play(host.Launch(withBots("open")).ID, "start", "").Refused(409, "quota_reached")
		shared := join(guest, host.Launch(withBots("open"))).Game().ID
		guest.Do("DELETE", "/v1/players/me", "").Want(204)
		equal(t, host.Game(shared).Reason, new("bot_quota"))
		equal(t, len(listed(host, "/v1/games?status=playing")), 20)
	}, withLimits)
}
