package sheet

import (
	"slices"
	"strings"

	"example.com/pig/internal/domain"
)

// sampleRows is how many rows the columns are judged by.
const sampleRows = 300

// profile sums up a column.
type profile struct {
	at int
	// role and name are what its heading says, and round is the number in one such as R2.
	role, name, heading string
	round               int
	// cells has one for each row of play.
	cells   []string
	isEmpty bool
	// counts is set if it has 1, 2, 3 and so on, in any order. No turn makes 1, so those are no points.
	counts bool
	// hasTurns is set if it has any turn, or what was meant as one, under a heading that we do not know.
	hasTurns bool
}

func (p profile) mostly(is func(string) bool) bool {
	return 2*countOf(p.cells, is) > countOf(p.cells, isFilled)
}

// repeats reports whether two rows have the same in all of some columns.
func repeats(columns ...profile) bool {
	seen := map[string]bool{}
	for i := range itemAt(columns, 0).cells {
		key := ""
		for _, p := range columns {
			key += domain.NameKey(p.cells[i]) + cellEnd
		}
		if seen[key] && key != strings.Repeat(cellEnd, len(columns)) {
			return true
		}
		seen[key] = true
	}
	return false
}

// profiles has one for each column of a table.
type profiles []profile

func profilesOf(header row, rows []row) profiles {
	width := len(header.cells)
	for _, r := range rows {
		width = max(width, min(len(r.cells), maxColumns))
	}
	columns := make(profiles, width)
	for at := range columns {
		p := profile{at: at, heading: header.cell(at), round: roundOfHeading(header.cell(at))}
		p.role, p.name = splitHeading(p.heading)
		for _, r := range rows {
			p.cells = append(p.cells, r.shown(at))
		}
		switch {
		case (p.role == "" || p.role == colTime) && p.mostly(isDate):
			p.role = colTime
			if !slices.ContainsFunc(header.cells, func(cell string) bool { return known(cell) == colPlayedAt }) {
				p.role = colPlayedAt
			}
		case p.role == colRound && p.mostly(isName) && roundOfHeading(header.cell(at+1)) == 1:
			p.role = colPlayer // it heads the row of the rounds, and not its column
		case p.role == "" && p.mostly(isClock):
			p.role = colTime
		}
		rounds := numbersIn(p.cells, anyRoundNumber)
		p.isEmpty = !slices.ContainsFunc(p.cells, isFilled)
		p.counts = countsUp(rounds) && 2*len(rounds) > countOf(p.cells, isFilled)
		p.hasTurns = p.role == "" && slices.ContainsFunc(p.cells, isMeantAsTurn)
		columns[at] = p
	}
	return columns
}

func (all profiles) where(is func(profile) bool) profiles {
	return slices.DeleteFunc(slices.Clone(all), func(p profile) bool { return !is(p) })
}

func (all profiles) headed(roles ...string) profiles {
	return all.where(func(p profile) bool { return slices.Contains(roles, p.role) })
}

// names gives the columns of names by their headings, a first name first. Player goes before Name, which may be a game's.
func (all profiles) names() profiles {
	whole, first, last := all.headed(colPlayer), all.headed(headsFirstName), all.headed(headsLastName)
	if exact := whole.where(func(p profile) bool { return label(p.heading) == colPlayer }); len(exact) > 0 {
		whole = exact
	}
	if len(first) > 0 && len(last) > 0 {
		whole = nil
	}
	return slices.Concat(first, whole, last)
}

// assignRoles settles what each column holds, and so the layout. It reports false, and a fault, if they make no table.
func (t *table) assignRoles(rows []row) bool {
	all := profilesOf(t.header, slices.DeleteFunc(rows, func(r row) bool { return !t.mayBePlay(r) }))
	if t.reading[Columns] == "" && t.refuseTwoTables(all) {
		return false
	}
	roles := strings.Split(t.reading[Columns], ",")
	if t.reading[Columns] == "" {
		proposals := propose(all)
		roles = proposals[0].roles
		if len(proposals) > 1 || proposals[0].unsure {
			var answers []answer
			for _, p := range proposals {
				answers = append(answers, answer{value: strings.Join(p.roles, ","), detail: p.detail, unsure: p.unsure})
			}
			roles = strings.Split(t.choose(Columns, answers...), ",")
		}
	}
	t.columns = map[string][]int{}
	for at, role := range roles {
		role = known(role)
		t.columns[role] = append(t.columns[role], at)
		if role != colIgnore && role != colTime {
			t.header.take(at)
		}
	}
	player := itemAt(all, t.at(colPlayer))
	switch {
	case t.has(colRolls), t.has(colOutcome), t.has(colScore), len(t.columns[colPoints]) == 1:
		t.layout = long
	case t.has(colPoints), len(t.columns[colRound]) > 1, player.role == colPlayer && t.has(colRound),
		player.mostly(isName) && t.at(colPlayer) < t.at(colRound):
		t.layout = across
		t.columns[colRound] = slices.Sorted(slices.Values(append(t.columns[colRound], t.columns[colPoints]...)))
	}
	if t.layout != paper {
		place := func(at int) int {
			return slices.Index([]string{headsFirstName, "", headsLastName}, nameRole(itemAt(all, at)))
		}
		slices.SortStableFunc(t.columns[colPlayer], func(a, b int) int { return place(a) - place(b) })
	}
	return t.checkColumns(all)
}

func nameRole(p profile) string {
	if p.role == headsFirstName || p.role == headsLastName {
		return p.role
	}
	return ""
}

// mayBePlay leaves out notes, and the rows that are labelled Total, Winner, Average and so on.
func (t table) mayBePlay(r row) bool {
	role := known(r.cell(r.firstFilled()))
	isFooter := slices.Contains([]string{colTotal, colScore, colWinner, colIgnore}, role)
	return !isFooter && !t.repeatsHeader(r) && slices.ContainsFunc(r.cells, isMeantAsTurn)
}

// refuseTwoTables looks for a second column of rounds or of names, and for a gap with two players on each side.
func (t table) refuseTwoTables(all profiles) bool {
	numbers := all.where(func(p profile) bool { return p.hasTurns && !p.counts || p.role == colPoints })
	isPaper := len(all.names()) == 0 && itemAt(numbers, 0).round == 0
	for _, p := range all {
		left := countOf(numbers, func(other profile) bool { return other.at < p.at })
		right := len(numbers) - left
		isGap := p.heading == "" && p.isEmpty && left > 1 && right > 1 && isPaper
		startsAgain := left > 0 && right > 0 && (p.role == colPlayer || p.role == colRound || p.counts) &&
			p.heading != "" && slices.ContainsFunc(all[:p.at],
			func(other profile) bool { return other.heading == p.heading })
		if isGap || startsAgain {
			t.found.fault(t.header.number, letters(p.at),
				"Two tables stand side by side, and the second begins here. Put each game in a sheet of its own.")
			return true
		}
	}
	return false
}

// checkColumns reports whether the roles have all that it takes to play.
func (t table) checkColumns(all profiles) bool {
	faults := len(t.found.faults.list)
	if !t.has(colPlayer) {
		t.found.fault(t.header.number, colPlayer, "There is no player column, and the header names no player.")
	}
	if t.layout == long && !t.has(colPoints) && !t.has(colRolls) && !t.has(colScore) {
		t.found.fault(t.header.number, colPoints,
			"There is no points column and no rolls column, to say what each turn made.")
	}
	for _, p := range all.headed(colGame) {
		games := slices.Compact(slices.DeleteFunc(p.cells, isEmpty))
		if t.layout != long && slices.Contains(t.columns[colIgnore], p.at) && t.reading[Columns] == "" && len(games) > 1 {
			t.found.fault(t.header.number, p.heading,
				"This sheet has several games. Give each a sheet, or a row to each turn.")
		}
	}
	for _, p := range all.where(func(p profile) bool { return t.layout == long && t.reading[Columns] == "" && p.role != "" }) {
		first := t.at(p.role)
		isNeeded := slices.Contains([]string{colRound, colPoints, colRolls, colOutcome, colScore, colTeam}, p.role)
		if isNeeded && first != p.at && label(t.header.cell(first)) == label(p.heading) {
			t.found.fault(t.header.number, p.role, "Columns %s and %s both hold this. Remove or rename one.",
				letters(first), letters(p.at))
		}
	}
	return len(t.found.faults.list) == faults
}
