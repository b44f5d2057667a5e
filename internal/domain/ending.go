package domain

// Ending says who still plays once a side has banked the target.
type Ending struct {
	Key, Name, Explanation string
	// LastTurns gives how many of the sides that follow get a last turn, when
	// the side at this place in the round (from 0) is the first to bank the target.
	LastTurns func(place, sides int) int
}

// Endings lists every ending, the default first.
func Endings() []Ending {
	return []Ending{
		{
			Key:         "first_to_target",
			Name:        "First to the target",
			Explanation: "The first to bank the target wins at once.",
			LastTurns:   func(_, _ int) int { return 0 },
		},
		{
			Key:         "last_turn_for_everyone",
			Name:        "Last turn for everyone",
			Explanation: "When someone banks the target, everyone else gets one more turn to beat them.",
			LastTurns:   func(_, sides int) int { return sides - 1 },
		},
		{
			Key:         "finish_round",
			Name:        "Finish the round",
			Explanation: "When someone banks the target, the round is played out so that all have had as many turns.",
			LastTurns:   func(place, sides int) int { return sides - 1 - place },
		},
	}
}

// EndingNamed finds an ending by its key.
func EndingNamed(key string) (Ending, bool) {
	for _, ending := range Endings() {
		if ending.Key == key {
			return ending, true
		}
	}
	return Ending{}, false
}
