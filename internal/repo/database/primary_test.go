package database

import (
	"errors"
	"testing"

	"gorm.io/gorm"

	"example.com/pig/internal/pigtest"
)

// pair is a primary and its streaming standby, with a database that is open on both. The primary is behind a relay.
type pair struct {
	*DB
	t                *testing.T
	primary, standby *pigtest.Postgres
	relay            *pigtest.Relay
	primaryURL       string
	written          int
}

func newPair(t *testing.T) *pair {
	t.Parallel()
	p := &pair{t: t, primary: pigtest.OwnPostgres(t)}
	var err error
	p.primaryURL, err = p.primary.NewDatabase()
	pigtest.Check(t, err)
	open(t, p.primaryURL)
	p.standby, p.relay = p.primary.Standby(t), pigtest.NewRelay(t, p.primaryURL)
	p.DB = open(t, pigtest.WithHosts(t, p.primaryURL, p.relay.Addr+","+p.standby.Addr()))
	p.awaitService()
	return p
}

func (p *pair) write() error {
	p.written++
	return p.Write(p.t.Context(), func(tx *gorm.DB) error { return tx.Exec("INSERT INTO games VALUES (?)", p.written).Error })
}

func (p *pair) read() (newest int, err error) {
	err = p.Read(p.t.Context(), func(db *gorm.DB) error { return db.Raw("SELECT COALESCE(MAX(id), 0) FROM games").Scan(&newest).Error })
	return newest, err
}

// awaitService waits for a write to be taken. No read may miss it after that.
func (p *pair) awaitService() {
	p.t.Helper()
	pigtest.Eventually(p.t, "a write is taken", func() bool { return p.write() == nil })
	pigtest.Eventually(p.t, "a read is answered", func() bool {
		newest, err := p.read()
		if err == nil && newest != p.written {
			p.t.Fatalf("a read found write %d, and not %d", newest, p.written)
		}
		return err == nil
	})
}

func TestAStandbyServesNothingUntilItIsPromoted(t *testing.T) {
	p := newPair(t)
	for _, mend := range []func() error{p.primary.Start, p.standby.Promote} {
		pigtest.Check(t, p.primary.Stop())
		for range 3 {
			if _, err := p.read(); !errors.Is(err, ErrOutage) || !errors.Is(p.write(), ErrOutage) {
				t.Fatalf("with only a standby, a read gave %v", err)
			}
		}
		pigtest.Check(t, mend())
		p.awaitService()
	}
}

func TestReadsFollowTheWritesFromAPrimaryThatIsMadeReadOnly(t *testing.T) {
	p := newPair(t)
	pigtest.Exec(t, p.primaryURL, "ALTER SYSTEM SET default_transaction_read_only = on")
	pigtest.Exec(t, p.primaryURL, "SELECT pg_reload_conf()")
	pigtest.Eventually(t, "writes are refused", func() bool { return errors.Is(p.write(), ErrOutage) })
	_, err := p.read()
	pigtest.Check(t, err)
	pigtest.Check(t, p.standby.Promote())
	p.awaitService()
}

func TestAPrimaryThatHangsIsPassedOver(t *testing.T) {
	p := newPair(t)
	p.relay.Freeze()
	pigtest.Check(t, p.standby.Promote())
	p.awaitService()
	p.relay.Thaw()
}
