package simulation

import (
	"context"
	"net/http/httptest"
	"time"
)

// A step is something that happens to the world.
type step func(*world)

// A plan chooses a call without sending it, so that a step can send it alone, in a crowd or twice. It gives nil if
// the world has nothing for it to act on.
type plan func(*world) *call

// steps says how often each step is taken.
var steps = []struct {
	weight int
	take   step
}{
	{40, alone(move)},
	{8, alone(anyMove)},
	{8, alone(launch)},
	{5, alone(join)},
	{2, alone(amend)},
	{1, alone(deleteGame)},
	{4, correctAResult},
	{3, keepScoreOnAPad},
	{4, useScopedToken},
	{3, playRatedGame},
	{1, seekEachOther},
	{2, vanish},
	{2, baitAndSwitch},

	{2, signUp},
	{1, alone(rename)},
	{1, replaceToken},
	{1, changeDevice},
	{1, alone(block)},
	{1, alone(deleteAccount)},
	{2, alone(moderate)},
	{1, alone(endGame)},
	{1, alone(voidGame)},
	{3, browse},

	{4, alone(foundLeague)},
	{1, alone(deleteLeague)},
	{2, alone(addMember)},
	{2, alone(launchInLeague)},
	{2, alone(playRound)},
	{1, alone(mergeMembers)},
	{4, alone(importSeason)},
	{2, pryIntoOtherLeague},
	{3, tamperWithTable},
	{4, nameKeeper},
	{1, alone(useOldKeeperCode)},
	{2, alone(removeKeeper)},

	{6, crowd(move, move, move, anyMove, join, amend)},
	{2, crowd(move, move, join, deleteGame, deleteAccount, moderate, endGame)},
	{3, crowd(launchInLeague, mergeMembers, playRound, importSeason, removeKeeper, deleteLeague)},
	{4, mergeOpponents},
	{3, sendTwice(move, launch, playRound, importSeason)},
	{5, loseReply(move, move, launch, playRound, importSeason)},
	{3, alone(repeatOldCall)},

	{1, loseDeliverysReply},
	{1, letClocksRunOut},
	{1, restart},
	{2, backUpOrRestore},
}

func (w *world) chooseStep() step {
	var hat []step
	for _, each := range steps {
		for range each.weight {
			hat = append(hat, each.take)
		}
	}
	return pick(w, hat...)
}

func alone(p plan) step { return func(w *world) { w.do(p(w)) } }

// crowd sends a few calls at the same moment, all about one game and its players.
func crowd(plans ...plan) step {
	return func(w *world) {
		w.focus = w.someGame()
		if w.focus == nil {
			return
		}
		var calls []*call
		for range 2 + w.random.IntN(3) {
			calls = append(calls, pick(w, plans...)(w))
		}
		w.focus = nil
		w.do(calls...)
	}
}

// sendTwice sends a call and its repeat at the same moment.
func sendTwice(plans ...plan) step {
	return func(w *world) {
		if c := pick(w, plans...)(w); c != nil {
			w.do(c, c.again())
		}
	}
}

// loseReply hangs up on a call, before or after it has taken effect, and repeats it as the manual says.
func loseReply(plans ...plan) step {
	return func(w *world) {
		c := pick(w, plans...)(w)
		if c == nil {
			return
		}
		// With no connection between, the service is sure to have done with it before the repeat comes.
		ctx, hangUp := context.WithCancel(w.t.Context())
		defer hangUp()
		// A timer alone might always fall on one side, on a very fast machine or a very slow one.
		switch delay := time.Duration(w.random.IntN(2000)) * time.Microsecond; {
		case delay < 400*time.Microsecond:
			hangUp()
		case delay < 1600*time.Microsecond:
			time.AfterFunc(delay, hangUp)
		default: // the call is done, and only its reply is lost
		}
		w.app.Server.ServeHTTP(httptest.NewRecorder(), c.request(ctx, w.server.URL))
		w.visits.note(c.who, w.now())
		w.note("the reply to %s is lost", c.key)
		repeat := c.again()
		repeat.then = c.then
		if w.oneIn(8) {
			w.downtime(func() {})
		}
		w.do(repeat)
	}
}

// again gives a repeat of a call, which tells the world nothing new.
func (c *call) again() *call {
	repeat := *c
	repeat.repeated, repeat.then = true, nil
	return &repeat
}

// repeatOldCall hopes that an old key will do its work again, or still open a door.
func repeatOldCall(w *world) *call {
	if len(w.repeatable) == 0 {
		return nil
	}
	return pick(w, w.repeatable...).again()
}
