package repo

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"gorm.io/gorm"
)

// peers tells the other instances on a PostgreSQL database which games have
// changed, through LISTEN and NOTIFY. A notice is only a hint that may be lost.
type peers struct {
	config *pgx.ConnConfig
	// self begins this instance's notices, so that it can skip them.
	self    string
	changed chan string
}

const (
	noticeChannel = "pig_games"
	// gamesPerNotice keeps a notice under PostgreSQL's 8000 bytes.
	gamesPerNotice = 200
	// noticePause lets changes gather, so that a busy instance sends few notices.
	noticePause = 5 * time.Millisecond
)

func newPeers(config *pgx.ConnConfig) *peers {
	return &peers{config: config, self: rand.Text(), changed: make(chan string, batchQueue)}
}

// tell is called after the commit: a NOTIFY inside a transaction makes commits queue.
func (p *peers) tell(gameID string) {
	select {
	case p.changed <- gameID:
	default:
	}
}

// Follow exchanges notices with the other instances until ctx ends, and calls
// changed for each game that one of them changed. Notices can be lost, so the
// caller must also look again now and then. On SQLite it returns at once.
func (s *Store) Follow(ctx context.Context, changed func(gameID string)) {
	if !s.Shared() {
		return
	}
	var sender sync.WaitGroup
	sender.Go(func() { s.sendNotices(ctx) })
	for ctx.Err() == nil {
		s.peers.listen(ctx, changed)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	sender.Wait()
}

func (s *Store) sendNotices(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-s.peers.changed:
			words := drain(s.peers.changed, []string{s.peers.self, first}, gamesPerNotice)
			_ = s.read(ctx, func(db *gorm.DB) error { // a lost notice only delays a watcher
				return db.Exec("SELECT pg_notify(?, ?)", noticeChannel, strings.Join(words, " ")).Error
			})
			time.Sleep(noticePause)
		}
	}
}

// listen returns when its connection is lost.
func (p *peers) listen(ctx context.Context, changed func(gameID string)) {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, "LISTEN "+noticeChannel); err != nil {
		return
	}
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if sender, games, _ := strings.Cut(notice.Payload, " "); sender != p.self {
			for game := range strings.FieldsSeq(games) {
				changed(game)
			}
		}
	}
}
