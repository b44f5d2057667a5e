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
		case isOffered && !r.ok() && !dependsOnMore(action, r.code()):
			return fmt.Errorf("%s: it was among %v: %s", r, r.you.Actions, r.data)
		case !isOffered && r.ok() && !acceptsAgain(action, r):
			return fmt.Errorf("%s: it was not among %v", r, r.you.Actions)
		}
		return nil
	}}
}

// dependsOnMore lists the refusals that one game cannot foresee.
func dependsOnMore(action, code string) bool {
	switch action {
	case "rematch":
		return code == "forbidden" || code == "game_full" || code == "game_started" // a block, or the rematch's own state
	case "accept":
		return code == "forbidden" // a block
	case "corrections":
		return code == "undo_not_allowed" // this correction would bring back a player who is gone
	default:
		return false
	}
}

// acceptsAgain is a second tap on accept, which is harmless.
func acceptsAgain(action string, r reply) bool {
	return action == "accept" && len(decode[api.MoveResult](r.data).Events) == 0
}
