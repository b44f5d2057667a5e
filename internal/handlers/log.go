package handlers

import (
	"context"
	"fmt"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
)

// eventsPerPage is smaller for more seats, since some events list them all.
func eventsPerPage(game *domain.Game) int { return min(1000, 4000/len(game.Seats)) }

// eachEventPage reads a game's events after one version and up to another, a page at a time.
func (s *Server) eachEventPage(ctx context.Context, of referee.Result, after, upTo int, visit func(referee.Result) error) error {
	for size := eventsPerPage(of.Game); after < upTo; {
		page, err := s.referee.Events(ctx, of.Game.ID, of.PlaceAt(after), min(size, upTo-after))
		if err != nil {
			return err
		}
		if len(page.Events) == 0 {
			return fmt.Errorf("the log of game %s ends at %d, before event %d", of.Game.ID, after, upTo)
		}
		after += len(page.Events)
		size = min(eventsPerPage(of.Game), nextPageSize(len(page.Events)))
		if err := visit(page); err != nil {
			return err
		}
	}
	return nil
}

// standingLog reads the events of a game that no undo has taken back, a page at a time.
type standingLog struct {
	server *Server
	of     referee.Result
	// undone lists the runs of versions that do not stand, in order.
	undone []versions
	// onlyPage has all the events of a game that is short enough, so that they are read just once.
	onlyPage []domain.Event
}

// versions is a run of them, with both its ends.
type versions struct{ first, last int }

// openLog reads through a game's log to find what was undone, which a page cannot tell by itself.
func (s *Server) openLog(ctx context.Context, of referee.Result) (*standingLog, error) {
	log := &standingLog{server: s, of: of}
	err := s.eachEventPage(ctx, of, 0, of.Game.Version, func(page referee.Result) error {
		for i := range page.Events {
			if page.Events[i].Type == domain.Undone {
				log.noteUndone(versions{first: page.Events[i].ToVersion + 1, last: page.Events[i].Version})
			}
		}
		if len(page.Events) == of.Game.Version {
			log.onlyPage = page.Events
		}
		return middleware.Yield(ctx)
	})
	return log, err
}

// noteUndone adds a run, and merges into it the earlier ones that it reaches.
func (l *standingLog) noteUndone(run versions) {
	for len(l.undone) > 0 && l.undone[len(l.undone)-1].last >= run.first {
		run.first = min(run.first, l.undone[len(l.undone)-1].first)
		l.undone = l.undone[:len(l.undone)-1]
	}
	l.undone = append(l.undone, run)
}

// length counts the events that stand.
func (l *standingLog) length() int {
	length := l.of.Game.Version
	for _, run := range l.undone {
		length -= run.last - run.first + 1
	}
	return length
}

func (l *standingLog) eachPage(ctx context.Context, visit func([]domain.Event) error) error {
	if l.onlyPage != nil {
		return visit(l.standing(l.onlyPage))
	}
	return l.server.eachEventPage(ctx, l.of, 0, l.of.Game.Version, func(page referee.Result) error {
		return visit(l.standing(page.Events))
	})
}

// standing leaves the events themselves alone, since other readers may share them.
func (l *standingLog) standing(events []domain.Event) []domain.Event {
	if len(l.undone) == 0 {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), func(e domain.Event) bool {
		i, _ := slices.BinarySearchFunc(l.undone, e.Version, func(run versions, version int) int { return run.last - version })
		return i < len(l.undone) && l.undone[i].first <= e.Version
	})
}
