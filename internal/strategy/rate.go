package strategy

import "math"

// Rate is a share of some games, with its 95% confidence interval.
type Rate struct {
	Wins    int     `json:"wins"`
	WinRate float64 `json:"win_rate"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// Record is how an entrant fared.
type Record struct {
	Name string `json:"entrant"`
	Rate
}

// RateOf uses Wilson's interval, which stays between 0 and 1 however few the games.
func RateOf(wins, games int) Rate {
	const z = 1.959964
	n, p := float64(games), float64(wins)/float64(games)
	middle, reach, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	// At 0 and 1 rounding could put a bound on the wrong side of the rate.
	return Rate{Wins: wins, WinRate: p, Low: min(p, max(0, (middle-reach)/scale)), High: max(p, min(1, (middle+reach)/scale))}
}
