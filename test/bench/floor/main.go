// Command floor is the least that an evening can cost over the service's kind of API. A move is a POST, which
// stores one row in a shared SQLite commit and is then written to two streams. It has no rules, accounts or log.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// companyWait is how long a commit waits for more moves, as the service's does.
const companyWait = 10 * time.Millisecond

type move struct {
	Table   string `json:"table"`
	Version int    `json:"version"`
	Face    int    `json:"face"`
	stored  chan error
}

type floor struct {
	db    *sql.DB
	moves chan move

	mu      sync.Mutex
	screens map[string][]net.Conn
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	file := flag.String("database", "floor.db", "a new SQLite file")
	flag.Parse()
	log.Fatal(serve(context.Background(), *addr, *file))
}

func serve(ctx context.Context, addr, file string) error {
	db, err := sql.Open("sqlite", file+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)")
	if err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "CREATE TABLE moves (name TEXT, version INTEGER, face INTEGER)"); err != nil {
		return err
	}
	f := &floor{db: db, moves: make(chan move, 4096), screens: map[string][]net.Conn{}}
	go f.commitAll(ctx)
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET /tables/{table}", f.watch)
	routes.HandleFunc("POST /tables/{table}", f.play)
	return (&http.Server{Addr: addr, Handler: routes, ReadHeaderTimeout: time.Minute}).ListenAndServe()
}

func (f *floor) watch(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	w.WriteHeader(http.StatusOK)
	if socket, _, err := http.NewResponseController(w).Hijack(); err == nil {
		f.screens[r.PathValue("table")] = append(f.screens[r.PathValue("table")], socket)
	}
}

func (f *floor) play(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ExpectedVersion int `json:"expected_version"`
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	m := move{Table: r.PathValue("table"), Version: request.ExpectedVersion + 1, Face: 1 + rand.N(6), stored: make(chan error, 1)}
	f.moves <- m
	data, err := json.Marshal(m)
	if err := errors.Join(err, <-m.stored); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	f.mu.Lock()
	screens := f.screens[m.Table]
	f.mu.Unlock()
	event := fmt.Sprintf("data: %s\n\n", data)
	for _, screen := range screens {
		_, _ = fmt.Fprintf(screen, "%x\r\n%s\r\n", len(event), event) // a screen that has gone is no fault of the move
	}
	w.WriteHeader(http.StatusNoContent)
}

func (f *floor) commitAll(ctx context.Context) {
	for first := range f.moves {
		time.Sleep(companyWait)
		batch := []move{first}
		for len(f.moves) > 0 {
			batch = append(batch, <-f.moves)
		}
		err := f.commit(ctx, batch)
		for _, m := range batch {
			m.stored <- err
		}
	}
}

// commit is one statement, and so one transaction.
func (f *floor) commit(ctx context.Context, batch []move) error {
	rows, err := json.Marshal(batch)
	if err != nil {
		return err
	}
	_, err = f.db.ExecContext(ctx, "INSERT INTO moves SELECT value->>'table', value->>'version', value->>'face' FROM json_each(?)", string(rows))
	return err
}
