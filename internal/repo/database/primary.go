package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// primary keeps every connection on the server that takes the writes, through a failover.
//
// Reads never go to a standby. It may be behind, and would then show an
// acknowledged move as not made, refuse a new token and accept one that was ended.
type primary struct {
	// hosts is how many servers the setting names.
	hosts int

	mu sync.Mutex
	// address is where the latest writer connected, and moves is how often that has changed.
	address string
	moves   int
}

var errPrimaryMoved = errors.New("another server is the primary now")

// movesKey is where a connection keeps the [primary.moves] of when it was made.
const movesKey = "moves"

func newPrimary(config *pgx.ConnConfig) *primary {
	hosts := map[string]bool{fmt.Sprint(config.Host, " ", config.Port): true}
	for _, other := range config.Fallbacks {
		hosts[fmt.Sprint(other.Host, " ", other.Port)] = true
	}
	return &primary{hosts: len(hosts)}
}

func (p *primary) latest() (address string, moves int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.address, p.moves
}

// acceptWriter judges a new connection of the writers. If it is refused, the driver tries the next host.
func (p *primary) acceptWriter(ctx context.Context, conn *pgconn.PgConn) error {
	if err := p.check(ctx, conn, p.hosts > 1); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	address := conn.Conn().RemoteAddr().String()
	if p.address != "" && p.address != address {
		p.moves++
	}
	p.address = address
	return nil
}

// acceptReader also takes a primary that has been made read-only, until the writers find another.
func (p *primary) acceptReader(ctx context.Context, conn *pgconn.PgConn) error {
	address, moves := p.latest()
	conn.CustomData()[movesKey] = moves
	return p.check(ctx, conn, p.hosts > 1 && address != conn.Conn().RemoteAddr().String())
}

func (p *primary) check(ctx context.Context, conn *pgconn.PgConn, mustTakeWrites bool) error {
	if mustTakeWrites {
		return pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn)
	}
	return pgconn.ValidateConnectTargetSessionAttrsPrimary(ctx, conn)
}

// hasLeft reports whether the writers have gone to another server since a reader connected.
func (p *primary) hasLeft(reader *pgx.Conn) bool {
	_, moves := p.latest()
	then, isReader := reader.PgConn().CustomData()[movesKey]
	return isReader && then != moves
}

// dropIfLeft is asked before a pool uses a connection again.
func (p *primary) dropIfLeft(_ context.Context, conn *pgx.Conn) error {
	if p.hasLeft(conn) {
		return driver.ErrBadConn
	}
	return nil
}

// survives tells the driver whether to keep a connection after an error. One that may not write is made anew, perhaps elsewhere.
func survives(_ *pgconn.PgConn, err *pgconn.PgError) bool {
	const readOnlyTransaction = "25006"
	return err.SeverityUnlocalized != "FATAL" && err.Severity != "FATAL" && err.Code != readOnlyTransaction
}
