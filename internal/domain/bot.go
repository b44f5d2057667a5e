package domain

// The keys of the strategies. Package strategy plays them.
const (
	HoldAt20 = "hold_at_20"
	KeepPace = "keep_pace"
	Optimal  = "optimal"
)

// Strategy is a way for a bot to play. Name is the default name of its seat.
type Strategy struct{ Key, Name, Explanation string }

// Strategies lists the strategies, the weakest first.
func Strategies() []Strategy {
	return []Strategy{
		{HoldAt20, "Steady", "Rolls until the turn is worth 20 points, and then holds."},
		{KeepPace, "Pacer", "Is bolder when behind and careful when ahead, and races for the target at the end."},
		{Optimal, "Perfect", "Makes the move with the best chance of winning: exact for two sides up to 200, and estimated beyond."},
	}
}

// StrategyNamed finds a strategy by its key.
func StrategyNamed(key string) (Strategy, bool) {
	for _, strategy := range Strategies() {
		if strategy.Key == key {
			return strategy, true
		}
	}
	return Strategy{}, false
}

// BotsAlone reports whether a game is in play, and every seat that has not resigned is a bot's.
func (g *Game) BotsAlone() bool {
	if g.Status != Playing {
		return false
	}
	for i, seat := range g.Seats {
		if seat.Kind != BotSeat && !g.HasResigned(i) {
			return false
		}
	}
	return true
}
