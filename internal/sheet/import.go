package sheet

import (
	"errors"
	"slices"
	"time"

	"example.com/pig/internal/domain"
)

// Cells says what the numbers are in a sheet with a column or a row for each player.
type Cells string

// Numbers that are Unsaid are points, with a warning if they look like running totals.
const (
	Unsaid Cells = ""
	Points Cells = "points"
	Totals Cells = "totals"
)

// Options are what the request says. The sheet's own columns give what it leaves out.
type Options struct {
	ID, HostID string
	// Rules are for a game of which neither the request nor the sheet says otherwise. Its dice are always the table's.
	Rules domain.Rules
	// Chosen has the rules that the request gives. A sheet that contradicts one is refused.
	Chosen     domain.RulesPatch
	Cells      Cells
	PlayedAt   time.Time
	ExternalID string
	Now        time.Time
	// League, if set, is the one that the game counts for. Its members are the sheet's players.
	League *domain.League
	// Blocklist has the words that no player's or team's name may have.
	Blocklist domain.Blocklist
}

// Imported is the game that a sheet gives.
type Imported struct {
	Log        []domain.Event
	ExternalID string
	Warnings   Warnings
}

// Import plays a sheet of any layout through the domain. It refuses with a [*domain.Error]: InvalidSheet
// with the faults, TooLarge past a limit, or InvalidRequest if the options make no possible game.
func Import(file File, o Options) (Imported, error) {
	var found findings
	t, lines, err := open(file, &o, gameLimits(), &found)
	if err != nil {
		return Imported{}, namingWorksheets(err, &found)
	}
	game, err := playLines(t, lines, o, &found)
	if err != nil {
		return Imported{}, namingWorksheets(err, &found)
	}
	return Imported{Log: game.log, ExternalID: game.ExternalID, Warnings: found.warnings}, nil
}

// open checks the options, and reads a file as far as its header.
func open(file File, o *Options, most limits, found *findings) (table, []line, error) {
	// A wrong option would make good rows look wrong, so it is reported first.
	o.Rules = o.Rules.With(o.Chosen)
	anyGame := *o
	anyGame.League = nil
	if _, err := anyGame.create([]domain.Seat{{Name: "Anyone"}}, 0); err != nil {
		return table{}, nil, err
	}
	cells, err := file.grid(most, found)
	if err != nil {
		return table{}, nil, err
	}
	t, lines := readHeader(cells, found)
	if t.layout == noLayout {
		return table{}, nil, found.err()
	}
	return t, lines, nil
}

// playLines plays the lines of one game, under the header of a table.
func playLines(t table, lines []line, o Options, found *findings) (game *replay, err error) {
	t.rows, err = rowsOf(lines)
	if err != nil {
		return nil, err
	}
	switch t.layout {
	case long:
		t.rows = slices.DeleteFunc(t.rows, t.repeatsHeader)
		game, err = importLong(t, o, found)
	case across:
		game, err = importAcross(t, o, found)
	default:
		game, err = importPaper(t, o, found)
	}
	if err != nil {
		return nil, err
	}
	if err := o.Blocklist.CheckSeats(game.game.Seats); err != nil {
		return nil, err
	}
	warnOfUnread(t, found)
	return game, nil
}

// namingWorksheets adds to a refusal that the workbook has other worksheets, since the wrong one may have been read.
func namingWorksheets(err error, found *findings) error {
	refusal, isRefusal := errors.AsType[*domain.Error](err)
	at := slices.IndexFunc(found.warnings.list, func(warning domain.Fault) bool { return warning.Code == CodeWorksheet })
	if isRefusal && refusal.Code == domain.InvalidSheet && at >= 0 {
		others := found.warnings.list[at]
		others.Row = 1
		refusal.Detail += " " + others.Detail
		refusal.Faults = append(refusal.Faults[:min(len(refusal.Faults), MaxFaults-1)], others)
	}
	return err
}

func (o *Options) create(seats []domain.Seat, firstSeat int) ([]domain.Event, error) {
	setup := domain.Setup{HostID: o.HostID, Rules: o.Rules, Seats: seats, ExternalID: o.ExternalID, PlayedAt: o.PlayedAt}
	setup.Rules.Dice = domain.TableDice
	if firstSeat != 0 {
		setup.FirstSeat = &firstSeat
	}
	for i := range seats {
		seats[i].Kind, seats[i].AccountID = domain.LocalSeat, o.HostID
	}
	if o.League != nil {
		var err error
		setup, err = o.League.Seat(setup)
		if err != nil {
			return nil, err
		}
	}
	return domain.Decide(domain.Game{}, domain.Create{ID: o.ID, Setup: setup, Origin: domain.FromSheet}, o.Now, nil)
}
