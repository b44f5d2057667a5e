package sheet

import (
	"io"
	"slices"

	"example.com/pig/internal/domain"
)

// The worksheets of a league's workbook, in their order.
const standingsTitle, roundsTitle, gamesTitle = "Standings", "Rounds", "Games"

// LeagueWorkbook is a league's season: its standings, a line for each seat of each game, and then an [Export].
type LeagueWorkbook struct {
	out *workbookOutput
	// round and table are those of the last game that was added.
	round, table int
}

// NewLeagueWorkbook starts a workbook with the standings. Call Release in any case.
func NewLeagueWorkbook(w io.Writer, standings []StandingsRow) *LeagueWorkbook {
	out := newWorkbookOutput(w, standingsTitle, []column{
		{"Rank", numberWidth}, {"Name", nameWidth}, {"Games", numberWidth}, {"Wins", numberWidth}, {"Points", numberWidth},
	})
	for _, line := range standings {
		out.write(line.Rank, userText(line.Name), line.Games, line.Wins, line.Score)
	}
	out.nextWorksheet(roundsTitle, []column{
		{"Round", numberWidth}, {"Table", numberWidth}, {"Played (UTC)", nameWidth},
		{"Name", nameWidth}, {"Score", numberWidth}, {"Result", wordWidth},
	})
	return &LeagueWorkbook{out: out}
}

// AddTable writes a game's scores. Games come in the order of their launch.
func (b *LeagueWorkbook) AddTable(g Game) error {
	game := &g.Game
	var round, table any = "", ""
	if game.LeagueRound != 0 {
		if game.LeagueRound != b.round {
			b.round, b.table = game.LeagueRound, 0
		}
		b.table = max(game.LeagueTable, b.table+1) // a table from before they had numbers goes by its place
		round, table = b.round, b.table
	}
	for seat, name := range g.Names {
		b.out.write(round, table, game.Played(), userText(name), game.Score(seat), resultOfSeat(game, seat))
	}
	return b.out.flush()
}

func resultOfSeat(game *domain.Game, seat int) string {
	switch {
	case game.Status == domain.Abandoned:
		return "No result"
	case game.Status != domain.Finished:
		return "In play"
	case slices.Contains(game.Winners, seat):
		return "Won"
	default:
		return "Lost"
	}
}

// Turns starts the last worksheet. Closing the export finishes the workbook.
func (b *LeagueWorkbook) Turns() *Export {
	b.out.nextWorksheet(gamesTitle, exportColumns())
	return &Export{output: b.out}
}

// Release frees what the workbook holds.
func (b *LeagueWorkbook) Release() { b.out.Release() }

// isLeagueWorkbook reports whether these are the worksheets of a [LeagueWorkbook], of which only the last has turns.
func isLeagueWorkbook(worksheets []worksheet) bool {
	titles := []string{standingsTitle, roundsTitle, gamesTitle}
	return slices.EqualFunc(worksheets, titles, func(w worksheet, title string) bool { return w.Name == title })
}
