package sheet

import (
	"slices"
	"time"

	"example.com/pig/internal/domain"
)

// MaxBytes is the size of the largest file that Import reads.
const MaxBytes = 1 << 20

// Options say what a sheet does not.
type Options struct {
	ID, HostID string
	// Rules are those that the game was played by. Its dice are always the table's.
	Rules domain.Rules
	// Totals means that the cells of a paper sheet are running totals, not the points of a turn.
	Totals     bool
	PlayedAt   time.Time
	ExternalID string
	Now        time.Time
	// League, if set, is the one that the game counts for. Its members are the sheet's players.
	League *domain.League
}

// Import plays a sheet of either layout through the domain and gives the game's
// whole log. It refuses with a [*domain.Error]: InvalidSheet with the faults,
// TooLarge past a limit, or InvalidRequest if the options make no possible game.
func Import(data []byte, o Options) ([]domain.Event, error) {
	if len(data) > MaxBytes {
		return nil, domain.Refuse(domain.TooLarge, "A sheet has at most 1 MiB (%d bytes), and this one has %d.", MaxBytes, len(data))
	}
	// A wrong option would make good rows look wrong, so it is reported first.
	anyGame := o
	anyGame.League = nil
	if _, err := anyGame.create([]domain.Seat{{Name: "Anyone"}}); err != nil {
		return nil, err
	}
	var wrong faults
	text := decode(data, &wrong)
	if wrong.any() {
		return nil, wrong.err()
	}
	t, err := readTable(text, &wrong)
	switch {
	case err != nil:
		return nil, err
	case t.layout == noLayout:
		return nil, wrong.err()
	case t.layout == long:
		return importLong(t, o, &wrong)
	}
	return importPaper(t, o, &wrong)
}

func importPaper(t table, o Options, wrong *faults) ([]domain.Event, error) {
	columns := findPaperColumns(t, wrong)
	if wrong.any() && columns.players == nil {
		return nil, wrong.err()
	}
	ifMirrored := faults{list: slices.Clone(wrong.list)}
	log, err := readPaper(t, columns, o, wrong).play(o, wrong)
	if domain.CodeOf(err) == domain.InvalidSheet && columns.round > slices.Max(columns.players) {
		// With the rounds down its right side, a sheet may be written from right to left.
		slices.Reverse(columns.players)
		if log, err := readPaper(t, columns, o, &ifMirrored).play(o, &ifMirrored); err == nil {
			return log, nil
		}
	}
	return log, err
}

func (o *Options) create(seats []domain.Seat) ([]domain.Event, error) {
	setup := domain.Setup{HostID: o.HostID, Rules: o.Rules, Seats: seats, ExternalID: o.ExternalID, PlayedAt: o.PlayedAt}
	setup.Rules.Dice = domain.TableDice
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
