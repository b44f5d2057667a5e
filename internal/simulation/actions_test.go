package simulation

import (
	"fmt"
	"path"
	"slices"

	"example.com/pig/api"
)

// actionsAreWhatIsAccepted: a move is accepted exactly if you.actions has it.
func actionsAreWhatIsAccepted(*world) invariant {
	return invariant{onReply: func(r reply) error {
		if r.you == nil || r.crowded || r.repeated {
			return nil
		}
		action := path.Base(r.path)
		switch isOffered := slices.Contains(r.you.Actions, action); {
		case isOffered && !r.ok() && !dependsOnMore(action, r):
			return fmt.Errorf("%s: it was among %v: %s", r, r.you.Actions, r.data)
		case !isOffered && r.ok() && !acceptsAgain(action, r):
			return fmt.Errorf("%s: it was not among %v", r, r.you.Actions)
		}
		return nil
	}}
}

// dependsOnMore lists the refusals that one game cannot foresee.
func dependsOnMore(action string, r reply) bool {
	isBlocked := r.code() == "forbidden" && r.who.metBlock
	switch action {
	case "rematch":
		return isBlocked || slices.Contains([]string{"game_full", "game_started", "rules_locked"}, r.code())
	case "start":
		return r.code() == "player_away"
	case "accept":
		return isBlocked
	case "corrections":
		return r.code() == "undo_not_allowed" // this correction would bring back a player who is gone
	default:
		return false
	}
}

// acceptsAgain is a second tap on accept, which is harmless.
func acceptsAgain(action string, r reply) bool {
	return action == "accept" && len(decode[api.MoveResult](r.data).Events) == 0
}
