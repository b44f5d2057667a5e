package handlers_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/url"
	"testing"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
)

// The recorded database has neither of these, so the test adds them as format 1 stored them.
func TestAPendingTokenAndAQuotedKeyOutliveTheMigration(t *testing.T) {
	was := vectors[recording](t, formats+"format-1.json")[0]
	replacement := was.Token[:len(was.Token)-4] + "NEXT"
	fingerprint := func(keyInJSON string) uint64 {
		sum := sha256.Sum256(fmt.Appendf(nil, `{"id":%q,"Params":{"Idempotency-Key":%q},"Body":{"dice_count":4}}CommitRoll`, was.Committed, keyInJSON))
		return binary.BigEndian.Uint64(sum[:]) >> 1
	}
	pigtest.Databases(t, func(t *testing.T, database string) {
		commit := was.Replies[0]
		blob := func(data []byte) string {
			if repo.IsPostgres(database) {
				return fmt.Sprintf(`'\x%x'`, data)
			}
			return fmt.Sprintf("x'%x'", data)
		}
		loadFormat(t, formats+"format-1", database)
		equal(t, pigtest.QueryText(t, database, "SELECT fingerprint FROM receipts"), fmt.Sprint(fingerprint(commit.Key)))
		inUse, pending := sha256.Sum256([]byte(was.Token)), sha256.Sum256([]byte(replacement))
		pigtest.Exec(t, database, fmt.Sprintf("UPDATE players SET tokens = %s WHERE name = 'Alice'", blob(append(inUse[:], pending[:]...))))
		pigtest.Exec(t, database, fmt.Sprintf("UPDATE receipts SET token = %s, fingerprint = %d", blob([]byte(`"q"`)), fingerprint(`"q"`)))

		s := open(t, database, func(c *app.Config) { c.Now = func() time.Time { return was.At } })
		old, next := pigtest.NewClient(t, s.URL, was.Token), pigtest.NewClient(t, s.URL, replacement)
		commit.Key = `"q"`
		equal(t, keep(commit.send(old), commit.Reply), commit.Reply)
		next.Get("/v1/players/me").Want(200)
		old.Get("/v1/players/me").Refused(401, "unauthenticated")
	})
}

func TestAnAccountIsStillFoundOnceItsNameFoldsOtherwise(t *testing.T) {
	pigtest.Databases(t, func(t *testing.T, database string) {
		const arabic, persian = "كيان", "کیان"
		term := fmt.Sprintf("x'%x'", arabic)
		if repo.IsPostgres(database) {
			term = fmt.Sprintf(`'\x%x'`, arabic)
		}
		loadFormat(t, formats+"format-2", database)
		pigtest.Exec(t, database, "INSERT INTO search_terms SELECT "+term+", MIN(id) FROM players WHERE state = 'active'")
		equal(t, len(open(t, database).found("q="+url.QueryEscape(persian))), 1)
	})
}
