package database

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"gorm.io/gorm"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/jobs"
)

// Topic is a kind of thing whose changes instances tell each other of. It is a lower-case word.
type Topic string

func (t Topic) channel() string { return "pig_" + string(t) }

// notices tells the other instances on a PostgreSQL database what has
// changed, through LISTEN and NOTIFY. A notice is only a hint that may be lost.
type notices struct {
	config *pgx.ConnConfig
	// self begins this instance's notices, so that it can skip them.
	self    string
	waiting chan notice
}

type notice struct {
	topic Topic
	id    string
}

const (
	// idsPerNotice keeps a notice under PostgreSQL's 8000 bytes.
	idsPerNotice = 200
	// After a batch of notices the next gathers for a millisecond a notice, within these bounds. So a busy instance sends few.
	shortestPause, longestPause = 5 * time.Millisecond, 25 * time.Millisecond
)

func newNotices(config *pgx.ConnConfig) *notices {
	return &notices{config: config, self: rand.Text(), waiting: make(chan notice, batchQueue)}
}

// Tell lets the other instances, if there can be any, know that something has changed. The id has no
// spaces and at most 32 bytes. Call it after the commit: a NOTIFY inside a transaction makes commits queue.
func (db *DB) Tell(topic Topic, id string) {
	if !db.Shared() {
		return
	}
	select {
	case db.notices.waiting <- notice{topic, id}:
	default:
	}
}

func (db *DB) sendNotices(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case first := <-db.notices.waiting:
			batch := drain(db.notices.waiting, []notice{first}, batchQueue)
			for part := range slices.Chunk(batch, idsPerNotice) {
				db.notify(ctx, part)
			}
			time.Sleep(min(max(time.Duration(len(batch))*time.Millisecond, shortestPause), longestPause))
		}
	}
}

func (db *DB) notify(ctx context.Context, batch []notice) {
	byTopic := map[Topic][]string{}
	for _, n := range batch {
		byTopic[n.topic] = append(byTopic[n.topic], n.id)
	}
	for topic, ids := range byTopic {
		if ctx.Err() != nil {
			return
		}
		payload := db.notices.self + " " + strings.Join(ids, " ")
		err := db.Read(ctx, func(reader *gorm.DB) error {
			return reader.Exec("SELECT pg_notify(?, ?)", topic.channel(), payload).Error
		})
		if err != nil {
			db.options.Log.Warn("could not tell other instances of changes, so their watchers hear late", "topic", topic, "error", err)
		}
	}
}

// Follow calls changed for each id that another instance tells of under a topic,
// until ctx ends. It keeps a connection of its own. Notices can be lost, so the
// caller must also look again now and then. On SQLite it returns at once.
func (db *DB) Follow(ctx context.Context, topic Topic, changed func(id string)) {
	if !db.Shared() {
		return
	}
	log := db.options.Log.With("topic", topic)
	failing := false
	listening := func() {
		if failing {
			log.Info("listening to other instances again")
		}
		failing = false
	}
	for ctx.Err() == nil {
		err := db.listen(ctx, topic, listening, changed)
		if !failing && ctx.Err() == nil {
			log.Warn("cannot LISTEN to other instances, so watchers hear of their changes late", "error", err)
		}
		failing = true
		jobs.Sleep(ctx, time.Second)
	}
}

// listen returns when its connection is lost. One that has gone dead is as
// silent as one with no news, so after each silence it is asked to listen again.
func (db *DB) listen(ctx context.Context, topic Topic, listening func(), changed func(id string)) error {
	conn, err := pgx.ConnectConfig(ctx, db.notices.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	for !db.primary.hasLeft(conn) {
		limited, cancel := context.WithTimeout(ctx, dbwait.Full)
		_, err := conn.Exec(limited, "LISTEN "+topic.channel())
		cancel()
		if err != nil {
			return err
		}
		listening()
		if err := db.receiveUntilSilence(ctx, conn, changed); err != nil {
			return err
		}
	}
	return errPrimaryMoved
}

func (db *DB) receiveUntilSilence(ctx context.Context, conn *pgx.Conn, changed func(id string)) error {
	for {
		limited, cancel := context.WithTimeout(ctx, dbwait.Full)
		received, err := conn.WaitForNotification(limited)
		cancel()
		if pgconn.Timeout(err) {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		sender, ids, _ := strings.Cut(received.Payload, " ")
		if sender != db.notices.self {
			for id := range strings.FieldsSeq(ids) {
				changed(id)
			}
		}
	}
}
