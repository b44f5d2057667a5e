package database

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// preparedStatements is how many a connection keeps.
const preparedStatements = 128

// preparingConnector opens SQLite connections that parse each statement once, as
// pgx's do. GORM's own PrepareStmt parses again in every transaction.
type preparingConnector struct {
	driver driver.Driver
	url    string
	file   *file
}

func (p preparingConnector) Driver() driver.Driver { return p.driver }

func (p preparingConnector) Connect(context.Context) (driver.Conn, error) {
	if err := p.file.checkInPlace(); err != nil { // or the connection would be to another database
		return nil, err
	}
	opened, err := p.driver.Open(p.url)
	if err != nil {
		return nil, err
	}
	conn, ok := opened.(sqliteConn)
	if !ok {
		return nil, errors.Join(errors.New("the SQLite driver lacks a method that is needed"), opened.Close())
	}
	statements, err := simplelru.NewLRU(preparedStatements, func(_ string, old sqliteStatement) { _ = old.Close() })
	return &preparedConn{conn, statements}, err
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.Pinger
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// preparedConn needs no lock: database/sql gives a connection to one goroutine at a time.
type preparedConn struct {
	sqliteConn
	statements *simplelru.LRU[string, sqliteStatement]
}

func (c *preparedConn) statement(query string) (sqliteStatement, error) {
	if statement, ok := c.statements.Get(query); ok {
		return statement, nil
	}
	prepared, err := c.Prepare(query)
	if err != nil {
		return nil, err
	}
	statement, ok := prepared.(sqliteStatement)
	if !ok {
		return nil, errors.Join(driver.ErrSkip, prepared.Close())
	}
	c.statements.Add(query, statement)
	return statement, nil
}

func (c *preparedConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args)
}

func (c *preparedConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args)
}

func (c *preparedConn) Close() error {
	c.statements.Purge()
	return c.sqliteConn.Close()
}
