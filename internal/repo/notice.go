package repo

import (
	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// notify leaves a notice for the operator's webhooks, in the transaction that makes it true. It travels
// as the one event of a game would, with the id of its report or its account in the place of the game's.
func (s *core) notify(tx *gorm.DB, notice domain.EventType, subjectID string) error {
	m := messageOf([]domain.Event{{Type: notice, GameID: subjectID, Version: 1, At: s.now()}}, s.Epoch(), "")
	m.Listeners = []int64{operatorKey}
	_, err := s.addToOutbox(tx, []message{m})
	return err
}
