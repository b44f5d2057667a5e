package domain

import "slices"

// Outcome is how a turn ended.
type Outcome string

// The outcomes. OutcomeResigned is only for sheets: in the log a resignation is an event of its own.
const (
	Held            Outcome = "held"
	Bust            Outcome = "bust"
	Wiped           Outcome = "wiped"
	TimedOut        Outcome = "timed_out"
	OutcomeResigned Outcome = "resigned"
)

// Outcomes lists the outcomes that a TurnEnded event can carry.
func Outcomes() []Outcome { return []Outcome{Held, Bust, Wiped, TimedOut} }

// Throw is what one roll is worth: points, or a loss that ends the turn.
type Throw struct {
	Points int
	Loss   Outcome // Bust, Wiped, or "" for a safe roll
}

// Variant is a way to score a roll.
type Variant struct {
	Key, Name, Explanation string
	// MinDice and MaxDice bound the dice of one roll.
	MinDice, MaxDice int
	// OneRoll means that a safe roll is banked at once.
	OneRoll bool
	// Wipes means that some roll takes the side's score too.
	Wipes bool
	// MinPoints and MaxPoints bound a reported turn that scores. Every number between them can be made.
	MinPoints, MaxPoints int
	// Score values a roll that has the right number of dice.
	Score func(faces []int) Throw
}

// Limits on dice and turns.
const (
	Faces         = 6
	MaxTurnPoints = 10_000
)

// variants is never written. Every move looks in it several times.
var variants = []Variant{pig(), twoDice(), bigPig(), hog()}

// Variants lists every variant, the default first.
func Variants() []Variant { return slices.Clone(variants) }

// VariantNamed finds a variant by its key.
func VariantNamed(key string) (Variant, bool) {
	for _, variant := range variants {
		if variant.Key == key {
			return variant, true
		}
	}
	return Variant{}, false
}

// sumUnlessOne is the scoring that the variants start from.
func sumUnlessOne(faces []int) Throw {
	if slices.Contains(faces, 1) {
		return Throw{Loss: Bust}
	}
	sum := 0
	for _, face := range faces {
		sum += face
	}
	return Throw{Points: sum}
}
