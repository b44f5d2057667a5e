package sheet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/pig/internal/domain"
)

// MaxGames is the most games in a season.
const MaxGames = 10_000

// Season is a file of many games, all of which have been checked. It keeps
// their rows and not their logs, which would take twenty times the memory.
type Season struct {
	Games    []SeasonGame
	Warnings Warnings

	table   table
	options Options
}

// SeasonGame is what is known of a game before it is played again to be stored.
type SeasonGame struct {
	// Name is what the file calls the game, and Row is its first.
	Name string
	Row  int
	// Identity is the same whenever this game is sent again.
	Identity   [sha256.Size]byte
	ExternalID string
	PlayedAt   time.Time // zero unless the file gives it
	Status     domain.Status
	Scores     []int

	lines    []line
	hasTurns bool
}

// ReadSeason checks every game of a file in the long layout. A file in another layout is a season of one game.
// It refuses as [Import] does, and each fault names its game.
func ReadSeason(file File, o Options) (*Season, error) {
	found := findings{strict: true}
	t, lines, err := open(file, &o, seasonLimits(), &found)
	if err != nil {
		return nil, namingWorksheets(err, &found)
	}
	season := &Season{table: t, options: o}
	err = season.divide(lines, file.yield, &found)
	if err == nil {
		err = season.check(file.yield, &found)
	}
	if err != nil {
		return nil, namingWorksheets(err, &found)
	}
	season.Warnings = found.warnings
	return season, nil
}

// divide gives each game its lines. A row that names no game belongs to the one above it.
func (s *Season) divide(lines []line, yield func() error, found *findings) error {
	const linesInStep = 2000
	if s.table.layout != long {
		s.Games = []SeasonGame{{Row: s.table.header.number, lines: lines}}
		return nil
	}
	l := longReader{table: s.table, found: found, columns: findLongColumns(s.table.header, s.options.Cells, found)}
	if l.columns == nil {
		return found.err()
	}
	names := colGame
	if !l.has(colGame) {
		names = colExternalID
	}
	// A game's rows may be mixed with another's, but "game 1" of another date is another game.
	type key struct{ name, date string }
	places := map[key]int{}
	place, date := notGiven, ""
	for i, next := range lines {
		r := next.row()
		name := gameOf(l.shown(r, names))
		if l.repeatsHeader(r) {
			continue
		}
		if l.shown(r, colPlayedAt) != "" {
			date = l.shown(r, colPlayedAt)
		}
		if place == notGiven || name != "" && name != s.Games[place].Name {
			known, isKnown := places[key{name, date}]
			if !isKnown {
				known = len(s.Games)
				places[key{name, date}] = known
				s.Games = append(s.Games, SeasonGame{Name: name, Row: r.number})
			}
			place = known
		}
		game := &s.Games[place]
		game.lines = append(game.lines, next)
		game.hasTurns = game.hasTurns || l.holdsPlay(r) || name != "" && l.cell(r, colPlayer) != ""
		if len(s.Games) > MaxGames+MaxFaults { // a few may prove to be notes
			return errTooManyGames()
		}
		if i%linesInStep == 0 {
			if err := yield(); err != nil {
				return err
			}
		}
	}
	return s.dropNotes(found)
}

// dropNotes takes out the games without a turn, which are remarks that stand in the column of the games' names.
func (s *Season) dropNotes(found *findings) error {
	var games []SeasonGame
	for _, game := range s.Games {
		if game.hasTurns {
			games = append(games, game)
			continue
		}
		for _, note := range game.lines {
			warnOfRow(note.row(), found)
		}
	}
	s.Games = games
	if len(games) > MaxGames {
		return errTooManyGames()
	}
	return nil
}

func errTooManyGames() error {
	return domain.Refuse(domain.TooLarge, "A season has at most %d games. Split the file, by date for instance.", MaxGames)
}

func (s *Season) check(yield func() error, found *findings) error {
	firstRows := map[[sha256.Size]byte]int{} // by the games' identities
	for i := range s.Games {
		game := &s.Games[i]
		if found.faults.isFullBy(game.Row) {
			break
		}
		inGame := findings{strict: true}
		played, err := playLines(s.table, game.lines, s.options, &inGame)
		if err == nil {
			game.describe(played)
			if first, isRepeat := firstRows[game.Identity]; isRepeat {
				inGame.fault(game.Row, "", "This game began in row %d already. If it goes on here, write its date the same way. "+
					"If this is another game, give it a name of its own.", first)
			}
			firstRows[game.Identity] = game.Row
		} else if !inGame.failed() {
			reportRefusal(err, game.Row, &inGame)
		}
		found.include(game.Name, &inGame)
		if err := yield(); err != nil {
			return err
		}
	}
	return found.err()
}

// reportRefusal makes faults of a refusal that has no row, such as that of a name which is not on the roster.
func reportRefusal(err error, row int, found *findings) {
	refusal, isRefusal := errors.AsType[*domain.Error](err)
	if !isRefusal || len(refusal.Faults) == 0 {
		found.fault(row, "", "%s", err)
		return
	}
	for _, fault := range refusal.Faults {
		found.fault(row, "", "%s", fault.Detail)
	}
}

func (g *SeasonGame) describe(played *replay) {
	game := &played.game
	g.ExternalID, g.PlayedAt, g.Status, g.Scores = game.ExternalID, game.PlayedAt, game.Status, game.Scores()

	// One of our own ids stands for one game. A name such as "3" does only with more beside it.
	identity := fmt.Appendf(nil, "%q", g.Name)
	if !g.HasOwnID() {
		identity = fmt.Appendf(identity, " %q %d", g.ExternalID, g.PlayedAt.UnixMilli())
		for _, seat := range played.seats {
			identity = fmt.Appendf(identity, " %q", domain.NameKey(seat.Name))
		}
	}
	if !g.HasOwnID() && g.ExternalID == "" && (g.PlayedAt.IsZero() || g.Name == "") {
		for _, e := range played.log {
			if e.Type == domain.TurnEnded {
				identity = fmt.Appendf(identity, " %d", e.Points)
			}
		}
	}
	g.Identity = sha256.Sum256(identity)
}

// HasOwnID reports whether the file names the game by an id that this service, or another like it, gave out.
func (g *SeasonGame) HasOwnID() bool {
	return len(g.Name) == idLength && strings.Trim(g.Name, "0123456789abcdefghijklmnopqrstuv") == ""
}

// Log plays one of the games again, under the id that it is to be stored with.
func (s *Season) Log(game *SeasonGame, id string, now time.Time) ([]domain.Event, error) {
	o := s.options
	o.ID, o.Now = id, now
	played, err := playLines(s.table, game.lines, o, &findings{strict: true})
	if err != nil {
		return nil, err
	}
	return played.log, nil
}
