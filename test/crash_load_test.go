package test

import (
	"fmt"
	"net/http"

	"example.com/pig/api"
)

// An occupation is what some phones do again and again while the service is killed. Each call gives the games that it played.
type occupation func() ([]*match, error)

// invitations plays games that are joined by their codes.
func invitations(host, guest *phone) occupation {
	return func() ([]*match, error) {
		m, err := newMatch(host, guest, 50)
		if err != nil {
			return nil, err
		}
		return []*match{m}, m.playOut()
	}
}

// seeking plays games that are found by seeks. The clock is long, and keeps the pair's seeks apart from others'.
func seeking(pair [2]*phone, clock int) occupation {
	return func() ([]*match, error) {
		var seeks [2]api.Seek
		for i, p := range pair {
			if _, err := p.call(http.MethodPost, "/v1/seeks", fmt.Sprintf(`{"rules":{"target":10,"move_seconds":%d}}`, clock), &seeks[i]); err != nil {
				return nil, err
			}
		}
		for i, p := range pair {
			for seeks[i].Status == "waiting" {
				if _, err := p.call(http.MethodGet, "/v1/seeks/"+seeks[i].ID+"?wait=30", "", &seeks[i]); err != nil {
					return nil, err
				}
			}
		}
		if seeks[0].GameID == nil || seeks[1].GameID == nil || *seeks[0].GameID != *seeks[1].GameID {
			return nil, fmt.Errorf("two seeks did not lead to one game: %+v", seeks)
		}
		m := &match{seats: pair}
		if _, err := pair[0].call(http.MethodGet, "/v1/games/"+*seeks[0].GameID, "", &m.game); err != nil {
			return nil, err
		}
		if *m.game.Seats[0].PlayerID != pair[0].account().ID {
			m.seats = [2]*phone{pair[1], pair[0]}
		}
		m.start = m.game.Version
		return []*match{m}, m.playOut()
	}
}

// clubNight starts a league's next round. At each table it enters three turns, corrects the first, and rings the bell.
func clubNight(c *club) occupation {
	rounds := 0
	return func() (played []*match, err error) {
		var round api.Round
		if _, err := c.call(http.MethodPost, c.path+"/rounds", `{"table_size":2}`, &round); err != nil {
			return nil, err
		}
		rounds++
		if round.Number != rounds || len(round.Games) != len(c.league.Members)/2 {
			return nil, fmt.Errorf("round %d came as number %d, with %d tables", rounds, round.Number, len(round.Games))
		}
		for _, game := range round.Games {
			m := &match{game: game, start: game.Version}
			correction := fmt.Sprintf(`{"round":1,"seat":%d,"points":9}`, game.Turn.Seat)
			for _, entry := range [][2]string{
				{"turns", `{"points":4}`}, {"turns", `{"points":0}`}, {"turns", `{"points":6}`}, {"corrections", correction}, {"finish", ""},
			} {
				var result api.MoveResult
				a, err := c.call(http.MethodPost, "/v1/games/"+game.ID+"/"+entry[0], entry[1], &result)
				if err != nil {
					return nil, err
				}
				m.acknowledge(c.phone, a, result)
			}
			if score := m.game.Seats[game.Turn.Seat].Score; score != 9+6 {
				return nil, fmt.Errorf("after the correction, the opener has %d", score)
			}
			played = append(played, m)
		}
		return played, nil
	}
}
