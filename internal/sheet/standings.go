package sheet

import (
	"io"
	"strconv"

	"example.com/pig/internal/domain"
)

// Standing is one line of a league's table.
type Standing struct {
	Rank           int
	MemberID, Name string
	domain.Merit
}

// WriteStandings writes a league's table as CSV.
func WriteStandings(w io.Writer, table []Standing) error {
	file := newFile(w, []string{"rank", "member_id", "name", "games", "wins", "points"})
	for _, line := range table {
		file.write([]string{
			strconv.Itoa(line.Rank), line.MemberID, protect(line.Name), strconv.Itoa(line.Games), strconv.Itoa(line.Wins), strconv.Itoa(line.Score),
		})
	}
	return file.flush()
}
