package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The columns of the main table. A move's share of the CPU includes the starting of games.
const (
	perSecond   = "a second"
	p50         = "p50 ms"
	p99         = "p99 ms"
	pacedP50    = "fixed rate p50 ms"
	pacedP99    = "fixed rate p99 ms"
	serverCPU   = "server CPU µs"
	postgresCPU = "PostgreSQL CPU µs"
	clientCPU   = "clients' CPU µs"
	peakMemory  = "peak MiB"
	diskAGame   = "bytes a game"
	diskLater   = "once its keys have expired"

	// An evening's own. Its latencies are from a move to the opponent's screen.
	gamesAtOnce = "games at once"
	webhookP99  = "webhooks' p99 ms"
	// These two are from its first step. The CPU includes PostgreSQL's.
	firstCPU    = "at first, CPU µs"
	firstMemory = "at first, KiB a game"

	// A restart's own.
	streamsBack  = "streams"
	allBack      = "all back, ms"
	refusedFirst = "refusals"
)

// The rows and columns of the scale table.
const (
	storedMove     = "stored games: a move, ms"
	storedPage     = "stored games: a page of my_turn, ms"
	storedBoard    = "stored games: the leaderboard, ms"
	storedScrape   = "stored games: a scrape, ms"
	storedStart    = "stored games: start to ready, ms"
	longMove       = "events: a move, ms"
	finishedMemory = "finished games: peak MiB"
	crowdedMove    = "games in play: a move, CPU µs"

	small = "small"
	large = "large"
)

type cell struct{ row, column string }

// results has a figure from each run for each cell.
type results map[cell][]float64

func (r results) add(row, column string, figure float64) {
	r[cell{row, column}] = append(r[cell{row, column}], figure)
}

func median(figures []float64) float64 {
	sorted := slices.Sorted(slices.Values(figures))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// number shows about three significant digits, or a whole number.
func number(figure float64) string {
	decimals := 0
	for limit := 100.0; figure < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(figure, 'f', decimals, 64)
}

func spread(figures []float64) string {
	switch len(figures) {
	case 0:
		return ""
	case 1:
		return number(figures[0])
	default:
		return fmt.Sprintf("%s (%s–%s)", number(median(figures)), number(slices.Min(figures)), number(slices.Max(figures)))
	}
}

// table gives the rows that have figures.
func (r results) table(rows, columns []string) string {
	var lines [][]string
	for _, row := range rows {
		line := []string{row}
		for _, column := range columns {
			line = append(line, spread(r[cell{row, column}]))
		}
		if strings.Join(line, "") != row {
			lines = append(lines, line)
		}
	}
	return markdown(append([]string{""}, columns...), lines)
}

func markdown(header []string, lines [][]string) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	for _, line := range append([][]string{header, slices.Repeat([]string{"---"}, len(header))}, lines...) {
		text.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	return text.String() + "\n"
}

// target bounds the ratio of two medians, or one median if it is against nothing.
type target struct {
	what        string
	of, against cell
	atLeast     bool
	bound       float64
}

func targets() []target {
	const atLeast, atMost = true, false
	between := func(what, of, against, column string, atLeast bool, bound float64) target {
		return target{what, cell{of, column}, cell{against, column}, atLeast, bound}
	}
	flat := func(row string, bound float64) target {
		return target{row + ", large against small", cell{row, large}, cell{row, small}, atMost, bound}
	}
	return []target{
		between("games at once in an evening, against the peer", "evening", "peer-evening", gamesAtOnce, atLeast, 2),
		between("an evening's CPU a move, against the peer", "evening", "peer-evening", firstCPU, atMost, 1),
		between("an evening's memory a game, against the peer", "evening", "peer-evening", firstMemory, atMost, 1),
		between("an evening's CPU a move, two instances on PostgreSQL against SQLite", "postgres-evening", "evening", firstCPU, atMost, 2),
		between("moves a second with short replies, against the peer", "sqlite-short", "peer", perSecond, atLeast, 2),
		between("moves a second with short replies, against the bare handler", "sqlite-short", "bare", perSecond, atLeast, 0.25),
		between("p99, SQLite against the peer", "sqlite", "peer", p99, atMost, 1),
		between("peak memory, SQLite against the peer", "sqlite", "peer", peakMemory, atMost, 0.5),
		between("moves a second, PostgreSQL against SQLite", "postgres", "sqlite", perSecond, atLeast, 0.3),
		between("moves a second, two instances on PostgreSQL against SQLite", "postgres-2", "sqlite", perSecond, atLeast, 0.3),
		between("unchanged GETs a second against the bare handler", "304", "bare", perSecond, atLeast, 0.6),
		flat(storedMove, 1.3), flat(storedPage, 1.3), flat(storedBoard, 1.3), flat(storedScrape, 1.3),
		flat(longMove, 1.2), flat(finishedMemory, 1.2), flat(crowdedMove, 1.1),
		{what: "bytes a game on SQLite, " + diskLater, of: cell{"sqlite", diskLater}, bound: 4000},
		{what: storedStart + ", large", of: cell{storedStart, large}, bound: 1000},
	}
}

// verdicts judges the targets whose figures were measured.
func (r results) verdicts() string {
	var lines [][]string
	for _, t := range targets() {
		ratio := t.against != cell{}
		if r[t.of] == nil || ratio && r[t.against] == nil {
			continue
		}
		figure, unit := median(r[t.of]), ""
		if ratio {
			figure, unit = figure/median(r[t.against]), "×"
		}
		side, met, verdict := "less", figure <= t.bound, "**missed**"
		if t.atLeast {
			side, met = "more", figure >= t.bound
		}
		if met {
			verdict = "met"
		}
		lines = append(lines, []string{t.what, fmt.Sprintf("%g%s or %s", t.bound, unit, side), number(figure) + unit, verdict})
	}
	return markdown([]string{"what", "target", "measured", ""}, lines)
}

func (b *bench) report() string {
	if b.against != "" {
		return b.comparisonReport()
	}
	var rows, evenings []string
	for _, row := range namesOf(b.scenarios()) {
		if strings.HasSuffix(row, "evening") {
			evenings = append(evenings, row)
		} else {
			rows = append(rows, row)
		}
	}
	text := fmt.Sprintf("Medians, with the least and the most. Runs: %d of %s, with %d clients. The fixed rate is %d a second. CPU is for one move.\n\n",
		b.runs, b.length, b.clients, b.rate)
	text += b.results.table(rows, []string{perSecond, p50, p99, pacedP50, pacedP99, serverCPU, postgresCPU, clientCPU, peakMemory, diskAGame, diskLater})
	text += b.results.table(evenings,
		[]string{gamesAtOnce, p50, p99, webhookP99, serverCPU, clientCPU, peakMemory, postgresCPU, firstCPU, firstMemory})
	text += b.results.table(rows, []string{streamsBack, allBack, refusedFirst})
	scaleRows := []string{storedMove, storedPage, storedBoard, storedScrape, storedStart, longMove, finishedMemory, crowdedMove}
	if scale := b.results.table(scaleRows, []string{small, large}); scale != "" {
		text += fmt.Sprintf("Small and large are %d and %d stored games, events 10 and %d, %[3]d and %[1]d finished games, and %[4]d and %[5]d in play.\n\n%[6]s",
			b.games, b.games*growth, b.games/growth, b.inPlay()[0], b.inPlay()[1], scale)
	}
	return text + b.results.verdicts()
}
