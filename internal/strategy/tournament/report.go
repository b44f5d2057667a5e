package tournament

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/pig/internal/strategy"
)

// String lays the result out for a person to read.
func (r Result) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s to %d, %s, %d games a match, seed %d\n\n", r.Variant, r.Target, r.Ending, r.Games, r.Seed)
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	// Writing to a strings.Builder cannot fail.
	_, _ = fmt.Fprintln(columns, "match\tstrategy\twins\twin rate\t95% interval")
	row := func(match int, name string, rate strategy.Rate) {
		_, _ = fmt.Fprintf(columns, "%d\t%s\t%d\t%.2f%%\t%.2f%% to %.2f%%\n", match, name, rate.Wins, 100*rate.WinRate, 100*rate.Low, 100*rate.High)
	}
	for i, match := range r.Matches {
		for _, seat := range match.Seats {
			row(i+1, seat.Name, seat.Rate)
		}
		row(i+1, "(whoever opens)", match.Opener)
		if match.Unfinished > 0 {
			row(i+1, "(nobody: too long)", strategy.RateOf(match.Unfinished, r.Games))
		}
	}
	_ = columns.Flush()
	return text.String()
}
