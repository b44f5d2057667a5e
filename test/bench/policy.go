package main

import "fmt"

const (
	usualTarget = 100
	usualHoldAt = 20
)

// policy plays both seats of a game, the same way on every server. It follows
// the game from the faces alone, so a reply need not be parsed.
type policy struct {
	target, holdAt      int
	mover, other, total int
}

func (p *policy) action() string {
	if p.total >= p.holdAt || p.mover+p.total >= p.target {
		return "hold"
	}
	return "roll"
}

// played takes the result of [policy.action], and fails if the server's idea of the game is another.
func (p *policy) played(face int, finished bool) (over bool, err error) {
	switch {
	case p.action() == "hold":
		p.mover, p.other, p.total = p.other, p.mover+p.total, 0
	case face == 1:
		p.mover, p.other, p.total = p.other, p.mover, 0
	case face >= 2 && face <= 6:
		p.total += face
	default:
		return false, fmt.Errorf("a roll showed the face %d", face)
	}
	if over = p.other >= p.target; over != finished {
		return false, fmt.Errorf("at %d of %d points, the server says that finished is %t", p.other, p.target, finished)
	}
	return over, nil
}
