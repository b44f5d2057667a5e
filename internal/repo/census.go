package repo

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
	"example.com/pig/metrics"
)

type countRow struct {
	Variant string
	Status  domain.Status
	Games   int
}

func (countRow) TableName() string { return "game_counts" }

// gameCounts gathers changes to the counts, keyed by a countRow without its Games.
type gameCounts map[countRow]int

func (c gameCounts) add(game *domain.Game, games int) {
	c[countRow{Variant: game.Rules.Variant, Status: game.Status}] += games
}

func (c gameCounts) store(tx *gorm.DB) error {
	var rows []countRow
	for row, games := range c {
		if row.Games = games; games != 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	slices.SortFunc(rows, func(a, b countRow) int {
		return cmp.Or(cmp.Compare(a.Variant, b.Variant), cmp.Compare(a.Status, b.Status))
	})
	return tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "variant"}, {Name: "status"}},
		DoUpdates: clause.Assignments(map[string]any{"games": gorm.Expr("game_counts.games + excluded.games")}),
	}).Create(&rows).Error
}

// storeCounts comes last in a transaction, since every instance wants the same few rows.
func storeCounts(tx *gorm.DB, steps []*Step) error {
	counts := gameCounts{}
	for _, step := range steps {
		if step.Before != nil {
			counts.add(&step.Before.Game, -1)
		}
		counts.add(&step.After.Game, 1)
	}
	return counts.store(tx)
}

// Census reads the state of the whole database. It reads counters, and indexes
// that hold only what is late or waiting, so its cost does not grow with the games stored.
func (s *Store) Census(ctx context.Context) (metrics.Census, error) {
	var (
		counts  []countRow
		late    int64
		backlog struct{ Pending, Oldest int64 }
		now     = s.now()
	)
	err := s.read(ctx, func(db *gorm.DB) error {
		if err := db.Find(&counts).Error; err != nil {
			return err
		}
		if err := stalled(db.Model(&gameRow{}), now).Count(&late).Error; err != nil {
			return err
		}
		return db.Model(&deliveryRow{}).Select("COUNT(*) AS pending, COALESCE(MIN(stored_at), 0) AS oldest").Where(isPending).Scan(&backlog).Error
	})
	census := metrics.Census{Games: map[string]map[domain.Status]int{}, Stalled: int(late), Backlog: int(backlog.Pending)}
	for _, row := range counts {
		if census.Games[row.Variant] == nil {
			census.Games[row.Variant] = map[domain.Status]int{}
		}
		census.Games[row.Variant][row.Status] = row.Games
	}
	if backlog.Pending > 0 {
		census.BacklogAge = max(0, now.Sub(timeOf(backlog.Oldest)))
	}
	return census, err
}
