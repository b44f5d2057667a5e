package sheet

import (
	"io"

	"example.com/pig/internal/domain"
)

// StandingsRow is one line of a league's table.
type StandingsRow struct {
	Rank           int
	MemberID, Name string
	domain.Merit
}

// WriteStandings writes a league's table.
func WriteStandings(w io.Writer, format Format, table []StandingsRow) error {
	out := newOutput(w, format, standingsTitle, []column{
		{"rank", numberWidth}, {"member_id", idWidth}, {"name", nameWidth},
		{"games", numberWidth}, {"wins", numberWidth}, {"points", numberWidth},
	})
	defer out.Release()
	for _, line := range table {
		out.write(line.Rank, line.MemberID, userText(line.Name), line.Games, line.Wins, line.Score)
	}
	return out.Close()
}
