package main

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"

	"github.com/jackc/pgx/v5"
	_ "modernc.org/sqlite" // the driver

	"example.com/pig/internal/pigtest"
)

// newFile names a SQLite database that does not exist yet.
func (b *bench) newFile() string { return filepath.Join(b.folder, randomKeys()+".db") }

// instances starts the service, and shares the clients among its instances as a load balancer would share connections.
func (b *bench) instances(ctx context.Context, s *setup, n int, database string, key keys, role func(*host) client) error {
	for i := range n {
		var env []string
		if b.profiles != "" && i == 0 {
			s.pprof = pigtest.FreeAddr()
			env = []string{"PIG_METRICS_ADDR=" + s.pprof}
		}
		one, err := b.serve(ctx, database, env...)
		if err != nil {
			return err
		}
		s.servers = append(s.servers, one)
	}
	return s.crowd.gather(b.clients, func(i int) (client, error) {
		h, err := newHost(ctx, s.servers[i%n].addr, key)
		if err != nil {
			return nil, err
		}
		return role(h), nil
	})
}

func asHost(h *host) client { return h }

// wholeGames measures the service, plays every game out, stops it, weighs the database and verifies it.
func (b *bench) wholeGames(ctx context.Context, s *setup, database string, size func() (int64, error)) error {
	if err := b.measure(ctx, s); err != nil {
		return err
	}
	if err := s.crowd.finish(ctx, 0); err != nil {
		return err
	}
	s.close()
	games := s.crowd.games.Load()
	bytes, err := size()
	b.results.add(s.row, diskAGame, float64(bytes)/float64(games))
	return errors.Join(err, b.verify(ctx, database, int(games)))
}

func (b *bench) onSQLite(ctx context.Context, row string, key keys, role func(*host) client) error {
	s, file := &setup{row: row}, b.newFile()
	defer s.close()
	if err := b.instances(ctx, s, 1, file, key, role); err != nil {
		return err
	}
	empty, err := bytesInUse(ctx, file) // a page for each table and index, which is no game's
	if err != nil {
		return err
	}
	added := func(statements ...string) (int64, error) {
		bytes, err := bytesInUse(ctx, file, statements...)
		return bytes - empty, err
	}
	if err := b.wholeGames(ctx, s, file, func() (int64, error) { return added() }); err != nil {
		return err
	}
	bytes, err := added("DELETE FROM receipts")
	b.results.add(row, diskLater, float64(bytes)/float64(s.crowd.games.Load()))
	return err
}

// bytesInUse gives the size of a SQLite file's pages that are not free, after some statements.
func bytesInUse(ctx context.Context, file string, statements ...string) (bytes int64, err error) {
	db, err := sql.Open("sqlite", file)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return 0, err
		}
	}
	const query = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
	err = db.QueryRowContext(ctx, query).Scan(&bytes)
	return bytes, err
}

// withDatabase runs a set-up on a new database, and closes it. On PostgreSQL
// that has a server of its own, so that no vacuum or checkpoint falls on another row.
func (b *bench) withDatabase(s *setup, onPostgres bool, run func(database string) error) (err error) {
	database := b.newFile()
	if onPostgres {
		postgres, startErr := pigtest.StartPostgres()
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, postgres.Close()) }()
		s.postgres = postgres.PID()
		database, err = postgres.NewDatabase()
		if err != nil {
			return err
		}
	}
	defer s.close()
	return run(database)
}

func (b *bench) onPostgres(ctx context.Context, row string, instances int) error {
	s := &setup{row: row}
	return b.withDatabase(s, true, func(url string) error {
		if err := b.instances(ctx, s, instances, url, b.key, asHost); err != nil {
			return err
		}
		return b.wholeGames(ctx, s, url, func() (int64, error) { return bytesInPostgres(ctx, url) })
	})
}

func bytesInPostgres(ctx context.Context, url string) (bytes int64, err error) {
	db, err := pgx.Connect(ctx, url)
	if err != nil {
		return 0, err
	}
	err = db.QueryRow(ctx, "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables").Scan(&bytes)
	return bytes, errors.Join(err, db.Close(ctx))
}

func (b *bench) unchanged(ctx context.Context, row string) error {
	s := &setup{row: row}
	defer s.close()
	if err := b.instances(ctx, s, 1, b.newFile(), b.key, func(h *host) client { return &reader{host: h} }); err != nil {
		return err
	}
	return b.measure(ctx, s)
}

// rival measures a server that is not ours.
func (b *bench) rival(ctx context.Context, row string, one *server, connect func(int) (client, error)) error {
	s := &setup{row: row, servers: []*server{one}}
	defer s.close()
	if err := s.crowd.gather(b.clients, connect); err != nil {
		return err
	}
	return b.measure(ctx, s)
}

func (b *bench) bare(ctx context.Context, row string) error {
	binary, err := b.build(ctx, "test/bench/bare")
	if err != nil {
		return err
	}
	model, reply, err := b.sampleGame(ctx)
	if err != nil {
		return err
	}
	addr := pigtest.FreeAddr()
	bare, err := b.start(ctx, addr, listening, nil, binary, "-addr", addr, "-reply", reply)
	if err != nil {
		return err
	}
	return b.rival(ctx, row, bare, func(int) (client, error) {
		c, err := dial(ctx, addr)
		if err != nil {
			return nil, err
		}
		c.token = model.token
		return &bareClient{host{conn: c, key: b.key, game: model.game}}, nil
	})
}

// sampleGame plays a game on the service, and gives its host and its reply of median size.
func (b *bench) sampleGame(ctx context.Context) (*host, string, error) {
	service, err := b.serve(ctx, b.newFile())
	if err != nil {
		return nil, "", err
	}
	defer service.stop()
	h, err := newHost(ctx, service.addr, b.key)
	if err != nil {
		return nil, "", err
	}
	var replies []string
	err = h.begin()
	for over := false; !over && err == nil; replies = append(replies, string(h.body)) {
		over, err = h.move()
	}
	if err := errors.Join(err, h.Close()); err != nil {
		return nil, "", err
	}
	slices.SortFunc(replies, func(a, b string) int { return len(a) - len(b) })
	return h, replies[len(replies)/2], nil
}

func (b *bench) peer(ctx context.Context, row string) error {
	peer, err := b.startPeer(ctx)
	if err != nil {
		return err
	}
	return b.rival(ctx, row, peer, func(int) (client, error) { return newPeerClient(ctx, peer.addr) })
}
