package database

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"gorm.io/gorm"
)

// notices tells the other instances on a PostgreSQL database which games have
// changed, through LISTEN and NOTIFY. A notice is only a hint that may be lost.
type notices struct {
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

func newNotices(config *pgx.ConnConfig) *notices {
	return &notices{config: config, self: rand.Text(), changed: make(chan string, batchQueue)}
}

// Tell lets the other instances, if there can be any, know that a game has changed.
// Call it after the commit: a NOTIFY inside a transaction makes commits queue.
func (db *DB) Tell(gameID string) {
	if !db.Shared() {
		return
	}
	select {
	case db.notices.changed <- gameID:
	default:
	}
}

// Follow exchanges notices with the other instances until ctx ends, and calls
// changed for each game that one of them changed. Notices can be lost, so the
// caller must also look again now and then. On SQLite it returns at once.
func (db *DB) Follow(ctx context.Context, changed func(gameID string)) {
	if !db.Shared() {
		return
	}
	var sender sync.WaitGroup
	sender.Go(func() { db.sendNotices(ctx) })
	for ctx.Err() == nil {
		db.notices.listen(ctx, changed)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	sender.Wait()
}

func (db *DB) sendNotices(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-db.notices.changed:
			ids := drain(db.notices.changed, []string{db.notices.self, first}, gamesPerNotice)
			_ = db.Read(ctx, func(reader *gorm.DB) error { // a lost notice only delays a watcher
				return reader.Exec("SELECT pg_notify(?, ?)", noticeChannel, strings.Join(ids, " ")).Error
			})
			time.Sleep(noticePause)
		}
	}
}

// listen returns when its connection is lost.
func (n *notices) listen(ctx context.Context, changed func(gameID string)) {
	conn, err := pgx.ConnectConfig(ctx, n.config)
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
		sender, games, _ := strings.Cut(notice.Payload, " ")
		if sender != n.self {
			for game := range strings.FieldsSeq(games) {
				changed(game)
			}
		}
	}
}
