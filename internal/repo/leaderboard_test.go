package repo

import (
	"fmt"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

// BenchmarkRank has a million accounts, whose ratings are a bell from 1200 to 1800.
func BenchmarkRank(b *testing.B) {
	file := pigtest.SQLiteFile(b)
	s, err := Open(b.Context(), Options{Database: file, Now: time.Now})
	pigtest.Check(b, err)
	defer func() { pigtest.Check(b, s.Close()) }()
	pigtest.Exec(b, file, `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
		INSERT INTO players (id, public_id, name, state, rating, rated_games, rated_wins)
		SELECT i, '', 'Alice', 'active', 1200 + (i * 7919 % 20011 + i * 104729 % 19997 + i * 1299709 % 20021) / 100.0, 1, 1 FROM n;
		INSERT INTO rating_bands SELECT FALSE, FLOOR(rating), COUNT(*) FROM players GROUP BY 2`)
	for _, rating := range []float64{1700.01, 1500.01, 1300.01} {
		b.Run(fmt.Sprint("page below ", rating), func(b *testing.B) {
			for b.Loop() {
				page, _, err := s.Results.Leaderboard(b.Context(), place{rating: rating}.cursor(), 50)
				pigtest.Check(b, err)
				b.ReportMetric(float64(page[0].Rank), "rank")
			}
		})
	}
}
