package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// scorecard makes the transcript of a sheet in which a turn is one cell. It takes the cells in playing order.
type scorecard struct {
	table
	game *transcript
	// seats has that of each player's column or row.
	seats    []int
	resigned map[int]bool
	// blanks are the empty cells since the last turn. They are faults only if another turn follows.
	blanks []entry
}

func (t table) newScorecard(o Options, play []row) *scorecard {
	return &scorecard{table: t, game: t.newTranscript(o, play), resigned: map[int]bool{}}
}

// addPlayer reports false, and a fault, for a name that cannot be seated.
func (s *scorecard) addPlayer(name string, row int, column string) bool {
	seat := s.game.seatOf(name, row, column, s.found)
	isRepeat := seat != notGiven && slices.Contains(s.seats, seat)
	if isRepeat {
		s.found.fault(row, column, "Two players are called %s. Give each a name of its own.", quote(name))
	}
	s.seats = append(s.seats, seat)
	return seat != notGiven && !isRepeat
}

func (s *scorecard) addTotal(r row, at, seat int, column string) {
	if r.cell(at) != "" {
		s.game.entries = append(s.game.entries, readTotal(r, at, seat, column, s.found))
	}
}

func (s *scorecard) addTurn(r row, at, seat int, column string) {
	e := newEntry(r, seat, played)
	e.column = column
	e.readPoints(r, at, column, s.found)
	switch {
	case len(s.game.entries) > maxEntries: // which is enough to refuse the sheet
	case r.cell(at) == "":
		// A team's members take its turns in rotation.
		if !s.resigned[seat] && len(s.blanks) <= MaxFaults && s.game.seats[seat].Team == "" {
			e.kind = blank
			s.blanks = append(s.blanks, e)
		}
	case e.resigns():
		s.resigned[seat], s.game.entries = true, append(s.game.entries, e)
	default:
		s.game.entries, s.blanks = append(append(s.game.entries, s.blanks...), e), nil
	}
}

// readAcross reads the layout with a row for each player.
func (t table) readAcross(o Options) (*transcript, error) {
	players := t.playersAcross()
	s := t.newScorecard(o, players)
	for _, r := range players {
		if !s.addPlayer(t.takeName(r), r.number, t.columnName(t.at(colPlayer))) {
			return nil, t.found.err()
		}
	}
	// A lone column of totals is checked at the end, and one of several after the round to its left.
	rounds, totals := t.columns[colRound], t.columns[colTotal]
	columns, places, place := slices.Sorted(slices.Values(slices.Concat(rounds, totals))), map[int]int{}, 0
	for _, at := range columns {
		if slices.Contains(rounds, at) {
			place = cmp.Or(roundOfHeading(t.header.cell(at)), place+1)
		}
		places[at] = place
	}
	if len(totals) == 1 {
		places[totals[0]] = maxEntries
	}
	slices.SortStableFunc(columns, func(a, b int) int { return places[a] - places[b] })
	played := 0
	for _, at := range columns {
		add := s.addTotal
		if slices.Contains(rounds, at) {
			add, played = s.addTurn, played+1
			if places[at] != played && t.reading[Hidden] != skip && t.reading[Columns] == "" {
				t.found.fault(t.header.number, t.columnName(at), wrongRound, places[at], played, "column")
				return nil, t.found.err()
			}
		}
		for i, r := range players {
			add(r, at, s.seats[i], t.columnName(at))
		}
	}
	for _, r := range t.rows {
		t.readFooter(r, s.game, !slices.Contains(r.taken, true))
	}
	return s.game, nil
}

const wrongRound = "This says round %d, but round %d comes next. A %s may be missing or repeated."

func (t table) playersAcross() []row {
	var (
		players []row
		turns   []series
	)
	above := t.header
	for _, r := range t.rows {
		name, cells := t.nameIn(r), r.pick(t.columns[colRound])
		role, _ := splitHeading(name)
		hasTurns := slices.ContainsFunc(cells, isTurn)
		isSpare := isPlaceholder(name) && !isPlaceholder(t.nameIn(itemAt(players, 0)))
		switch {
		case t.repeatsHeader(r):
			t.found.fault(r.number, "", "A second table begins here. Put each game in a sheet of its own.")
		case role == colTotal, role == colScore, role == colIgnore:
		case !hasTurns && (name == "" || role == colWinner || isBellRow(r) || isSpare ||
			readsAsNote(r, above)):
		default:
			players, turns = append(players, r), append(turns, seriesOf(cells))
		}
		above = r
	}
	if len(players) > 2*maxPlayers {
		return players
	}
	helpers, sums := itemAt(helpersAmong(turns), 0), []row{}
	for i, r := range players {
		if helpers[i] != notDerived {
			sums = append(sums, r)
		}
	}
	return t.withoutSums(players, sums, "player")
}

// withoutSums leaves out the rows that may only add up others, unless the reading has them.
func (t table) withoutSums(rows, sums []row, otherwise string) []row {
	if len(sums) == 0 || read == t.choose(Sums,
		answer{value: skip, detail: fmt.Sprintf("Row %d only follows from the others, as a sum or a difference.", sums[0].number)},
		answer{value: read, detail: fmt.Sprintf("Row %d is a %s.", sums[0].number, otherwise)}) {
		return rows
	}
	isSum := map[int]bool{}
	for _, r := range sums {
		isSum[r.number] = true
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return isSum[r.number] })
}

// readPaper reads the layout with a column for each player.
func (t table) readPaper(o Options) (*transcript, error) {
	columns := t.playersOnPaper()
	isRound := t.findRounds()
	t.rows = t.inPlayingOrder(func(r row) bool { return isRound[r.number] })
	rounds := slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool { return !isRound[r.number] })
	kept := t.withoutSums(rounds, t.sumsOnPaper(rounds), "round")
	for _, r := range rounds {
		isRound[r.number] = false
	}
	for _, r := range kept {
		isRound[r.number] = true
	}
	s := t.newScorecard(o, kept)
	for _, at := range columns {
		role, name := splitHeading(t.header.cell(at))
		t.trend.isHeadedTotal = name != "" && role != colPoints
		if t.header.cell(at) == "" {
			t.found.fault(t.header.number, letters(at), "This column has points, but no player's name.")
			return nil, t.found.err()
		}
		if !s.addPlayer(cmp.Or(name, t.header.cell(at)), t.header.number, letters(at)) {
			return nil, t.found.err()
		}
	}
	s.readRounds(columns, isRound, t.runningTotals(columns, itemAt(kept, 0)))
	return s.game, nil
}

// playersOnPaper gives their columns in playing order. With the rounds down its right side, a sheet may be mirrored.
func (t table) playersOnPaper() []int {
	columns := slices.Clone(t.columns[colPlayer])
	if t.at(colRound) > slices.Max(columns) && len(columns) > 1 {
		isMirroredScript := strings.ContainsFunc(t.header.cell(columns[0]), func(r rune) bool {
			return unicode.In(r, unicode.Hebrew, unicode.Arabic)
		})
		t.choose(ColumnOrder, answer{value: "left_to_right", detail: "Play goes from left to right."},
			answer{value: "right_to_left", detail: "Play goes from right to left.", lastResort: !isMirroredScript})
	}
	if t.reading[ColumnOrder] == "right_to_left" {
		slices.Reverse(columns)
	}
	return columns
}

// findRounds marks, by their numbers, the rows that are not labelled otherwise and are no notes under the table.
func (t table) findRounds() map[int]bool {
	isRound := map[int]bool{}
	mayBeNote := true // until a row with play is met, on the way up
	for i, r := range slices.Backward(t.rows) {
		_, isNumbered := anyRoundNumber(t.cell(r, colRound))
		cells, role := r.pick(t.columns[colPlayer]), t.labelOf(r)
		isAside := role == colIgnore && (t.has(colRound) || r.firstFilled() < t.at(colPlayer))
		switch {
		case isBellRow(r), role == colWinner, role == colTotal, role == colScore, isAside, t.has(colRound) &&
			t.repeatsHeader(r):
		case isNumbered, slices.ContainsFunc(cells, isTurn):
			isRound[r.number], mayBeNote = true, false
		case !slices.ContainsFunc(cells, isFilled):
			isRound[r.number] = !t.has(colRound) && isDate(t.cell(r, colPlayedAt))
		case i == 0, !mayBeNote:
			isRound[r.number] = true
		default:
			isRound[r.number] = !t.has(colRound) && r.number == t.rows[i-1].number+1 &&
				!strings.Contains(r.cell(r.firstFilled()), " ")
		}
	}
	return isRound
}

// sumsOnPaper gives the rows without a round's number that add up those above them, or give the gap between the sums.
func (t table) sumsOnPaper(rounds []row) (sums []row) {
	var turns []series
	for _, r := range rounds {
		turns = append(turns, seriesOf(r.pick(t.columns[colPlayer])))
	}
	isSum, totals := sumsAmong(turns), make([]int, len(t.columns[colPlayer]))
	for i, r := range rounds {
		_, isNumbered := anyRoundNumber(t.cell(r, colRound))
		isLabelled := !isNumbered && t.cell(r, colRound) != ""
		gap := slices.Max(totals) - slices.Min(totals)
		isGap := !slices.ContainsFunc(turns[i], func(n int) bool { return n > 0 && n != gap })
		if isSum[i] && !isNumbered || isLabelled && i > 0 && (isGap || slices.Equal(turns[i], totals)) {
			sums = append(sums, r)
			continue
		}
		for seat, points := range turns[i] {
			totals[seat] += max(points, 0)
		}
	}
	return sums
}

// runningTotals gives each player's column of them, if each has one. Any other totals are left unread.
func (t table) runningTotals(players []int, first row) []int {
	totals := t.columns[colTotal]
	if slices.Equal(seriesOf(first.pick(players)), seriesOf(first.pick(totals))) {
		return totals
	}
	for _, at := range totals {
		if at < len(t.header.taken) {
			t.header.taken[at] = false
		}
	}
	return nil
}

func (s *scorecard) readRounds(columns []int, isRound map[int]bool, totals []int) {
	var numbers drift
	played, above := 0, row{}
	for _, r := range s.rows {
		add := s.addTurn
		written, isNumbered := anyRoundNumber(s.cell(r, colRound))
		switch role := s.labelOf(r); {
		case !isRound[r.number] && (role == colTotal || role == colScore):
			add = s.addTotal
			r.take(slices.IndexFunc(r.cells, isTotal))
		case !isRound[r.number]:
			s.readFooter(r, s.game, true)
			continue
		case !s.has(colRound):
			if played > 0 && r.number > above.number+1 && !s.hasGaps {
				s.found.warn(above.number+1, "", "Row %d is empty. If everyone went bust there, write 0 for each.",
					above.number+1)
			}
		case !isNumbered:
			s.found.fault(r.number, "Round",
				"%s is not a round. Write the round's number here, or Total if these are totals.",
				quote(s.cell(r, colRound)))
			s.game.entries = append(s.game.entries, entry{row: r.number, kind: total, seat: notGiven, unreadable: true})
			numbers.lost = true
			continue
		case !numbers.agrees(written, played+1) && !s.hasGaps:
			s.found.fault(r.number, "Round", wrongRound, written, played+1, "row")
		}
		if above = r; isRound[r.number] {
			played++
			s.take(r, colRound)
		}
		for i, at := range columns {
			name := s.game.seats[s.seats[i]].Name
			add(r, at, s.seats[i], name)
			if totals != nil && (r.cell(at) != "" || !isRound[r.number]) {
				s.addTotal(r, totals[i], s.seats[i], s.columnName(totals[i]))
			}
		}
	}
}
