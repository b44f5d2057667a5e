package test

import "github.com/anishathalye/porcupine"

// The model is two-seat Pig with table dice and no end, written from the rules and sharing no code with the service.

type state struct {
	version, seat, total int
	committed            bool
	scores               [2]int
}

type input struct {
	// action is read, commit, roll or hold.
	action     string
	seat, face int
	// expected is the version that a move asks for, or 0.
	expected int
}

// output is a game, or the code of a refusal. A version_mismatch tells the version too.
type output struct {
	state
	refusal string
}

func (s state) step(in input) (state, output) {
	switch {
	case in.action == "read":
		return s, output{state: s}
	case in.expected != 0 && in.expected != s.version:
		return s, output{state{version: s.version}, "version_mismatch"}
	case in.seat != s.seat:
		return s, output{refusal: "not_your_turn"}
	case s.committed && in.action != "roll":
		return s, output{refusal: "roll_committed"}
	case in.action == "hold" && s.total == 0:
		return s, output{refusal: "nothing_to_hold"}
	}
	s.version++
	s.committed = in.action == "commit"
	switch {
	case in.action == "hold":
		s.scores[s.seat] += s.total
		s.seat, s.total = 1-s.seat, 0
	case in.action == "roll" && in.face == 1:
		s.version++ // the end of the turn is an event of its own
		s.seat, s.total = 1-s.seat, 0
	case in.action == "roll":
		s.total += in.face
	}
	return s, output{state: s}
}

func modelFrom(first state) porcupine.Model {
	return porcupine.Model{
		Init: func() any { return first },
		Step: func(before, in, out any) (bool, any) {
			after, want := before.(state).step(in.(input))
			return out.(output) == want, after
		},
	}
}
