package pigtest

import (
	"fmt"
	"slices"

	"example.com/pig/api"
)

// PlayOut plays a server-dice game to its end from the actions alone, as a client that knows no rule would.
// The players take the seats in turn.
func PlayOut(game api.Game, players ...*Client) api.Game {
	for game.Status == "playing" {
		turn := game.Turn
		action, body := "roll", fmt.Sprintf(`{"dice_count": %d, "client_seed": "Zoë %d"}`, min(turn.Dice.Max, 4), game.Version)
		switch {
		case turn.Total >= 15 && slices.Contains(turn.Actions, "hold"):
			action, body = "hold", ""
		case !slices.Contains(turn.Actions, "roll"):
			action, body = "commit", fmt.Sprintf(`{"dice_count": %d}`, min(turn.Dice.Max, 4))
		}
		game = players[turn.Seat%len(players)].Play(game.ID, action, body).Move().Game
	}
	return game
}
