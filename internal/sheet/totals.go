package sheet

import "example.com/pig/internal/domain"

// The answers to Cells, and to Zeros, which says what a running total of 0 is where the variant has wipes.
const (
	asPoints, asTotals = "points", "totals"
	asBust             = "as_bust"
)

// trend says how the players' numbers go on from their first, in all of a sheet's games.
type trend struct {
	steps, rises int
	fell         bool
	// fellToZero is set if a number fell only after a 0 that may be a wipe, and hasZero if there is such a 0.
	fellToZero, hasZero bool
	// isHeadedTotal is set if a heading already speaks for running totals.
	isHeadedTotal bool
}

func (t *trend) add(entries []entry, rules domain.Rules) {
	variant, _ := domain.VariantNamed(rules.Variant)
	last, mayBeWiped := map[int]int{}, map[int]bool{}
	for _, e := range entries {
		switch before := last[e.seat]; {
		case !e.isTurn():
		case e.rolls != nil, e.score != notGiven: // which show that these are points
			t.fell = true
		case e.outcome == domain.Wiped:
			last[e.seat] = 0
		case e.points == 0 && !e.isMark && variant.Wipes && before > 0:
			mayBeWiped[e.seat], t.hasZero = true, true
		case e.points > 0:
			t.fell = t.fell || e.points < before && !mayBeWiped[e.seat]
			t.fellToZero = t.fellToZero || e.points < before
			t.steps += min(before, 1)
			if before > 0 && e.points > before {
				t.rises++
			}
			last[e.seat], mayBeWiped[e.seat] = e.points, false
		}
	}
}

func (t *trend) mayBeTotals() bool {
	return !t.fell && (t.rises >= 3 || t.isHeadedTotal && t.steps > 0)
}

// offerTotals makes running totals a second reading of what has been read as points, if its numbers allow.
func (t table) offerTotals() {
	if t.reading[Cells] != "" || !t.trend.mayBeTotals() || t.has(colSeating) {
		return
	}
	t.choose(Cells,
		answer{value: asPoints, detail: "Each number is the points of one turn."},
		answer{value: asTotals, detail: "The numbers are running totals."})
	if t.trend.hasZero && !t.trend.fellToZero && t.reading[Zeros] == "" {
		totals := t.others[len(t.others)-1]
		bust := answer{question: Zeros, value: asBust, detail: "A 0 is a bust, and no wipe."}
		t.others = append(t.others, append(totals[:len(totals):len(totals)], bust))
	}
}

// subtractTotals turns running totals into the points of each turn.
func (t *transcript) subtractTotals(zeros string, found *findings) {
	variant, _ := domain.VariantNamed(t.Rules.Variant)
	running := map[int]int{}
	for i := range t.entries {
		e := &t.entries[i]
		switch before, now := running[e.seat], e.points; {
		case !e.isTurn(), e.rolls != nil, e.score != notGiven:
		case e.unreadable:
			running[e.seat] = notGiven
		case e.outcome == domain.Wiped, now == 0 && !e.isMark && !e.isFormula && before != 0 && variant.Wipes &&
			zeros != asBust:
			e.outcome, running[e.seat] = domain.Wiped, 0
		case now <= 0: // a bust leaves the total as it was
		case before == notGiven:
			e.unreadable, running[e.seat] = true, now
		case now < before:
			found.fault(e.row, e.column,
				"The running total falls from %d to %d. The cells may be the points of each turn.", before, now)
			e.unreadable, running[e.seat] = true, notGiven
		default:
			e.points, running[e.seat] = now-before, now
		}
	}
}
