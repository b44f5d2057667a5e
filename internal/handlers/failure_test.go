package handlers_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestAStreamThatFailsIsLoggedAsAFailure(t *testing.T) {
	s := serve(t)
	host := s.player("Host")
	host.Launch(atTable)
	hungUp := host.Follow("")
	_, _, err := hungUp.NextChange()
	pigtest.Check(t, err)
	hungUp.Close()
	logged := func() string { return linesWith(s.log.String(), "/me/stream") }
	pigtest.Eventually(t, "a client's leaving is logged", func() bool { return strings.Contains(logged(), `"status":200`) })

	pigtest.Exec(t, s.config.Database, "ALTER TABLE feed_items RENAME TO elsewhere")
	if _, _, err := host.Follow("").NextChange(); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the stream ended with %v", err)
	}
	pigtest.Exec(t, s.config.Database, "ALTER TABLE elsewhere RENAME TO feed_items")
	contains(t, linesWith(logged(), `"status":500`), "no such table")
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	s.log.text.Reset() // this failure was meant
}
