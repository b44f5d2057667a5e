package live

import (
	"context"
	"encoding/json"
	"sync"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
	"example.com/pig/internal/wire"
)

// MoveEvents is the most events of a change that is handed to its readers. They read a longer one from the log.
const MoveEvents = 64

// Move is some events of a game, with the game after them. All who are told of it share it, so nobody changes it.
type Move struct {
	view.Result
	// feeds says where it went in each feed, and epoch in which history. Neither is set if it was read from the log.
	feeds []repo.FeedLink
	epoch int64

	encodeOnce sync.Once
	encoded    [][]byte
	encodeErr  error
}

// Encoded gives the JSON of each event as an account may see it. Nearly all see the same, which is encoded once.
func (m *Move) Encoded(viewer string) ([][]byte, error) {
	if game, events := m.Game.ShownTo(viewer, m.Events); game != m.Game {
		return encode(game, events, m.People)
	}
	m.encodeOnce.Do(func() { m.encoded, m.encodeErr = encode(m.Game, m.Events, m.People) })
	return m.encoded, m.encodeErr
}

func encode(game *domain.Game, events []domain.Event, people domain.People) (encoded [][]byte, err error) {
	encoded = make([][]byte, len(events))
	for i := range events {
		encoded[i], err = json.Marshal(wire.Event(game, &events[i], people))
		if err != nil {
			return nil, err
		}
	}
	return encoded, nil
}

// from gives the version that the move starts from.
func (m *Move) from() int { return m.Game.Version - len(m.Events) }

// MovesAfter gives what a game's log has after a place. If the watch has been told of all of it, that is each move, and
// nothing is read. Otherwise it is one, with the game as it is now and up to limit of the events, or perhaps none.
func (h *Hub) MovesAfter(ctx context.Context, watch *Watch, gameID string, after view.Place, limit int) ([]*Move, error) {
	if moves, isAll := watch.movesAfter(after); isAll {
		return moves, nil
	}
	result, err := h.config.View.Events(ctx, gameID, after, limit)
	if err != nil {
		return nil, err
	}
	return []*Move{{Result: result}}, nil
}

func (w *Watch) movesAfter(after view.Place) (moves []*Move, isAll bool) {
	notices, isBlind := w.take()
	for _, n := range notices {
		switch {
		case n.version != 0 && n.version <= after.Version: // it has been read already
		case n.move != nil && n.move.PlaceAt(n.move.from()) == after:
			moves, after.Version = append(moves, n.move), n.version
		default:
			return nil, false
		}
	}
	return moves, !isBlind
}
