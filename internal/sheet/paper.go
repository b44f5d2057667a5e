package sheet

import (
	"slices"

	"example.com/pig/internal/domain"
)

// paperReader reads the layout with a column for each player.
type paperReader struct {
	transcript
	paperColumns
	wrong *faults
	// running has each seat's last running total, and is nil if the cells are points.
	running []int
	wipes   bool
	rounds  drift
}

func readPaper(t table, columns paperColumns, o Options, wrong *faults) *transcript {
	variant, _ := domain.VariantNamed(o.Rules.Variant)
	p := paperReader{transcript: transcript{paper: true, header: t.header.number}, paperColumns: columns, wrong: wrong, wipes: variant.Wipes}
	for _, at := range p.players {
		name, _ := readName(t.header.cell(at), p.header, letters(at), wrong)
		p.seats = append(p.seats, domain.Seat{Name: name})
	}
	if o.Totals {
		p.running = make([]int, len(p.seats))
	}
	round, turns := 0, 0
	for _, r := range t.rows {
		if !slices.ContainsFunc(p.players, func(at int) bool { return r.cell(at) != "" }) {
			continue // a note, or a round that was numbered and not played
		}
		totals := p.isTotals(r)
		if !totals {
			round++
			if !p.isRound(r, round) {
				round--
				continue
			}
		}
		for seat, at := range p.players {
			cell := r.cell(at)
			switch {
			case cell == "":
			case totals:
				p.entries = append(p.entries, readTotal(r, cell, seat, p.seats[seat].Name, wrong))
			default:
				p.entries = append(p.entries, p.turn(r, cell, seat))
				turns++
			}
		}
		if turns > domain.MaxEvents {
			break // enough for play to refuse it
		}
	}
	if p.round == notGiven && !o.Totals {
		p.refuseAmbiguousLastRow(round)
	}
	return &p.transcript
}

func (p *paperReader) isTotals(r row) bool {
	if cell := r.cell(p.round); cell != "" {
		return isTotal(label(cell))
	}
	return slices.ContainsFunc(r.cells, func(cell string) bool { return isTotal(label(cell)) })
}

// isRound checks a row's round number, and reports whether its cells are turns.
func (p *paperReader) isRound(r row, want int) bool {
	if p.round == notGiven {
		return true
	}
	cell := r.cell(p.round)
	got, ok := roundNumber(cell)
	if !ok {
		p.wrong.add(r.number, "Round", "%s is not a round. Write the round's number here, or Total if these are totals.", quote(cell))
		// Its cells may have been turns.
		p.entries = append(p.entries, entry{row: r.number, seat: notGiven, total: true, unreadable: true})
		for seat := range p.running {
			p.running[seat] = notGiven
		}
		p.rounds.lost = true
		return false
	}
	if !p.rounds.agrees(got, want) {
		p.wrong.add(r.number, "Round", "This says round %d, but round %d comes next. A row may be missing or repeated.", got, want)
	}
	return true
}

func (p *paperReader) turn(r row, cell string, seat int) entry {
	e := newEntry(r, seat)
	name := p.seats[seat].Name
	if !e.takePoints(cell) {
		reportNotATurn(r.number, name, cell, p.wrong)
		e.unreadable = true
	}
	if p.running == nil {
		return e
	}
	before := p.running[seat]
	_, isNumber := number(cell)
	total := e.points
	switch {
	case e.unreadable:
		p.running[seat] = notGiven
	case e.outcome == domain.Wiped, isNumber && total == 0 && before != 0 && p.wipes:
		e.outcome, p.running[seat] = domain.Wiped, 0
	case total == 0: // a bust leaves the total as it was
	case before == notGiven:
		e.unreadable, p.running[seat] = true, total
	case total < before:
		p.wrong.add(r.number, name, "The running total falls from %d to %d. The cells may be the points of each turn.", before, total)
		e.unreadable, p.running[seat] = true, notGiven
	default:
		e.points, p.running[seat] = total-before, total
	}
	return e
}

// refuseAmbiguousLastRow refuses to guess whether a last row that adds up the others is a round or their totals.
func (p *paperReader) refuseAmbiguousLastRow(rounds int) {
	if rounds <= 2 { // after one round, the same points again are no sign
		return
	}
	last, scored := p.entries[len(p.entries)-1].row, false
	sums := make([]int, len(p.seats))
	for _, e := range p.entries {
		scored = scored || e.points > 0
		if e.row == last {
			sums[e.seat] -= e.points
		} else {
			sums[e.seat] += e.points
		}
	}
	if scored && !slices.ContainsFunc(sums, func(sum int) bool { return sum != 0 }) {
		p.wrong.add(last, "", "This row may be a round or the totals. Add a Round column, with its number or Total.")
		p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return e.row == last })
	}
}
