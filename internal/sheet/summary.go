package sheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/pig/internal/domain"
)

// Summary is what is known of a game beside its log.
type Summary struct {
	ExternalID string
	PlayedAt   time.Time // zero unless the file or the request gives it
	Status     domain.Status
	Scores     []domain.NamedScore
	// Identity is the same whenever a season has this game again, even with a turn corrected.
	Identity [sha256.Size]byte
	// Content is the same for two games with the same players, turns, date and external id.
	Content [sha256.Size]byte
}

// summary takes what the file calls the game.
func (r *replay) summary(name string) Summary {
	game := &r.game
	s := Summary{ExternalID: game.ExternalID, PlayedAt: game.PlayedAt, Status: game.Status}
	about := fmt.Sprintf(" %q %d", s.ExternalID, s.PlayedAt.UnixMilli())
	var names, members, turns []byte
	for i, seat := range game.Seats {
		s.Scores = append(s.Scores, domain.NamedScore{Name: seat.Name, Score: game.Score(i)})
		names = fmt.Appendf(names, " %q", domain.SpellingKey(r.seats[i].Name))
		members = fmt.Appendf(members, " %q", cmp.Or(seat.MemberID, seat.Name))
	}
	for i := range r.log {
		if e := &r.log[i]; e.Type == domain.TurnEnded {
			turns = strconv.AppendInt(append(turns, ' '), int64(e.Points), 10)
		}
	}
	// One of our own ids stands for one game. A name such as "3" does only with more beside it.
	identity := fmt.Appendf(nil, "%q", name)
	if !isOwnID(name) {
		identity = fmt.Appendf(identity, "%s%s", about, names)
	}
	if !isOwnID(name) && s.ExternalID == "" && (s.PlayedAt.IsZero() || name == "") {
		identity = append(identity, turns...)
	}
	s.Identity, s.Content = sha256.Sum256(identity), sha256.Sum256(fmt.Appendf(nil, "%s%s%s", about, members, turns))
	return s
}

func isOwnID(name string) bool {
	return len(name) == idLength && strings.Trim(name, "0123456789abcdefghijklmnopqrstuv") == ""
}

// fingerprint adds to a hash what else two readings of a game may differ in.
func (r *replay) fingerprint(hash [sha256.Size]byte) [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(hash[:], r.game.Rules, r.game.Seats, r.game.Scores(), r.game.Status, r.game.Winners))
}
