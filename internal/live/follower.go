package live

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

const (
	// FewChanges is how many games a reader takes from the database before it has to ask the gate. One who is up to date seldom needs more.
	FewChanges = 4
	// mostFollowed is how many games in play a stream carries the events of. It is more than a league's round has.
	mostFollowed = 500
)

// Follower is the place of a stream in an account's feed, and perhaps in the logs of its games in play. It is for one goroutine.
type Follower struct {
	*Watch
	hub       *Hub
	accountID string
	cursor    feedCursor
	// versions has the last that was given of each game in play. It is nil if no events are wanted.
	versions map[string]int

	// These say what the database has that the notices did not bring.
	isFeedStale bool
	staleGames  map[string]struct{}
	// pageSize grows while the feed has more.
	pageSize int
}

// Update is either a move or an item of the feed.
type Update struct {
	Move *Move
	Item *FeedItem
}

// Follow starts from a cursor, which it checks. With events, every move from now on is given too. Stop its watch in the end.
func (h *Hub) Follow(ctx context.Context, accountID, cursor string, withEvents bool) (*Follower, error) {
	f := &Follower{Watch: h.WatchAccount(accountID), hub: h, accountID: accountID}
	if withEvents {
		h.players.add(accountID, f.Watch)
	}
	f.take() // all that happened before now is found by the reads below
	if err := f.begin(ctx, cursor, withEvents); err != nil {
		f.Stop()
		return nil, err
	}
	return f, nil
}

func (f *Follower) begin(ctx context.Context, cursorText string, withEvents bool) error {
	cursor, isAtEnd, err := f.hub.checkCursor(ctx, f.accountID, cursorText)
	f.cursor, f.isFeedStale, f.pageSize = cursor, !isAtEnd, FewChanges
	if err != nil || !withEvents {
		return err
	}
	f.staleGames = map[string]struct{}{}
	f.versions, err = f.hub.store.InPlay(ctx, f.accountID, mostFollowed)
	for gameID := range f.versions {
		f.hub.games.add(gameID, f.Watch)
	}
	return err
}

// Next gives what is new, or if that is much, a first part of it. A move comes before the item that shows its result.
func (f *Follower) Next(ctx context.Context) (updates []Update, hasMore bool, err error) {
	notices, isBlind := f.take()
	if isBlind {
		f.isFeedStale = true
		for gameID := range f.versions {
			f.staleGames[gameID] = struct{}{}
		}
	}
	for _, n := range notices {
		updates = f.useMove(updates, n)
		updates = f.useItem(updates, n)
	}
	if f.isFeedStale {
		updates, err = f.readFeed(ctx, updates)
	}
	if err == nil {
		updates, err = f.readGames(ctx, updates)
	}
	return updates, f.isFeedStale || len(f.staleGames) > 0, err
}

// useMove takes a notice's move if it is the next of its game. If the notice shows a gap, the game is stale.
func (f *Follower) useMove(updates []Update, n notice) []Update {
	version, isFollowed := f.versions[n.gameID]
	switch {
	case f.versions == nil || isFollowed && n.version != 0 && n.version <= version:
	case n.move != nil && (!isFollowed || n.move.from() == version):
		return f.addMove(updates, n.move)
	case isFollowed:
		f.staleGames[n.gameID] = struct{}{}
	}
	return updates
}

// addMove gives a move of a game that is in play, or was until then, and notes how far the game has come.
func (f *Follower) addMove(updates []Update, move *Move) []Update {
	game := move.Game
	_, wasFollowed := f.versions[game.ID]
	isOurs := game.IsFollowedBy(f.accountID)
	switch {
	case isOurs && game.Status == domain.Playing && (wasFollowed || len(f.versions) < mostFollowed):
		f.versions[game.ID] = game.Version
		if !wasFollowed {
			f.hub.games.add(game.ID, f.Watch)
		}
	case wasFollowed:
		f.forget(game.ID)
	default:
		return updates
	}
	if !isOurs || len(move.Events) == 0 {
		return updates
	}
	return append(updates, Update{Move: move})
}

func (f *Follower) forget(gameID string) {
	delete(f.versions, gameID)
	delete(f.staleGames, gameID)
	f.hub.games.remove(gameID, f.Watch)
}

// useItem takes a notice's move if it is the next of the feed. If the notice shows a gap, the feed is stale.
func (f *Follower) useItem(updates []Update, n notice) []Update {
	if !n.isFeed {
		return updates
	}
	var position int64
	switch {
	case n.move != nil:
		if item, isNext := f.hub.itemAfter(&f.cursor, f.accountID, n.move); isNext {
			return append(updates, Update{Item: &item})
		}
		position = repo.LinkOf(n.move.feeds, f.accountID).Position
	case n.gameID == "":
		position = int64(n.version)
	}
	f.isFeedStale = f.isFeedStale || position == 0 || position > f.cursor.Position
	return updates
}

// readFeed reads the next page of the feed, and the events that lead up to each of its games.
func (f *Follower) readFeed(ctx context.Context, updates []Update) ([]Update, error) {
	const longestPage = 100
	if err := f.hub.checkEpoch(ctx, f.cursor); err != nil {
		return nil, err
	}
	page, err := f.hub.feedPage(ctx, f.accountID, &f.cursor, f.pageSize)
	if err != nil {
		return nil, err
	}
	f.isFeedStale, f.pageSize = page.More, FewChanges
	if page.More {
		f.pageSize = min(view.NextPageSize(len(page.Items)), longestPage)
	}
	for _, item := range page.Items {
		if item.stored == nil {
			f.forget(item.GameID)
		} else if updates, err = f.readEvents(ctx, updates, item.stored); err != nil {
			return nil, err
		}
		updates = append(updates, Update{Item: &item})
	}
	return updates, nil
}

// readGames reads the events of a few of the stale games.
func (f *Follower) readGames(ctx context.Context, updates []Update) ([]Update, error) {
	read := 0
	for gameID := range f.staleGames {
		if read++; read > FewChanges {
			break
		}
		game, err := f.hub.config.Games.Get(ctx, gameID)
		if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameDamaged {
			f.forget(gameID)
			continue
		}
		if err != nil {
			return nil, err
		}
		updates, err = f.readEvents(ctx, updates, game)
		if err != nil {
			return nil, err
		}
	}
	return updates, nil
}

// readEvents gives the events that have not been given of a game. If they are many it gives the last, and the client sees the gap.
func (f *Follower) readEvents(ctx context.Context, updates []Update, game *repo.Game) ([]Update, error) {
	delete(f.staleGames, game.ID)
	version, isFollowed := f.versions[game.ID]
	isNew := f.versions != nil && game.Status == domain.Playing && len(f.versions) < mostFollowed
	if !isFollowed && !isNew || version >= game.Version {
		return updates, nil
	}
	result, err := f.hub.config.View.LastEvents(ctx, game, max(version, game.Version-MoveEvents))
	if domain.CodeOf(err) == domain.GameDamaged {
		f.forget(game.ID)
		return updates, nil
	}
	if err != nil {
		return nil, err
	}
	return f.addMove(updates, &Move{Result: result}), nil
}
