package wire

import (
	"time"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
)

// RulesPatch reads the rules that a request gives. They may be nil.
func RulesPatch(r *api.RulesRequest) domain.RulesPatch {
	if r == nil {
		return domain.RulesPatch{}
	}
	return domain.RulesPatch{
		Variant: (*string)(r.Variant), Target: r.Target, Ending: (*string)(r.Ending), Dice: (*domain.DiceKind)(r.Dice),
		AnnounceRolls: r.AnnounceRolls, MoveSeconds: r.MoveSeconds, Advice: r.Advice, Rated: r.Rated,
	}
}

// Setup reads a request to launch a game. Only the seats that it keeps for others have accounts yet.
func Setup(r *api.CreateGameRequest, defaults domain.Rules) (domain.Setup, error) {
	playedAt, isDay, err := domain.ParseDate("/played_at", Value(r.PlayedAt))
	return domain.Setup{
		Rules: defaults.With(RulesPatch(r.Rules)), Seats: Each(r.Seats, plannedSeat),
		FirstSeat: r.FirstSeat, ExternalID: Value(r.ExternalID), PlayedAt: playedAt, IsDay: isDay,
	}, err
}

func plannedSeat(plan api.SeatPlan) domain.Seat {
	seat := domain.Seat{
		Kind: domain.SeatKind(Value(plan.Kind)), Name: Value(plan.Name), Team: Value(plan.Team),
		Strategy: string(Value(plan.Strategy)), HoldAt: Value(plan.HoldAt), ExternalID: Value(plan.ExternalID),
		AccountID: Value(plan.ReservedFor), MemberID: Value(plan.MemberID),
	}
	switch {
	case plan.Kind == nil:
		seat.Kind = domain.LocalSeat
	case *plan.Kind == api.SeatKindChoiceMe:
		seat.Kind = domain.PlayerSeat
	}
	return seat
}

// Change reads a request that changes a game's rules, amends it, or does both.
func Change(r *api.ChangeRulesRequest) (_ domain.Command, err error) {
	rules := RulesPatch(&r.Rules)
	if r.PlayedAt == nil && r.ExternalID == nil && r.Seats == nil {
		return domain.ChangeRules{Patch: rules}, nil
	}
	amend := domain.Amend{Rules: Optional(rules), ExternalID: r.ExternalID, Seats: Each(r.Seats, seatAmendment)}
	if r.PlayedAt != nil {
		amend.PlayedAt = new(time.Time)
		*amend.PlayedAt, amend.IsDay, err = domain.ParseDate("/played_at", *r.PlayedAt)
	}
	return amend, err
}

func seatAmendment(seat api.SeatAmendment) domain.SeatAmendment {
	return domain.SeatAmendment{
		Index: seat.Index, Name: seat.Name, ExternalID: seat.ExternalID, MemberID: seat.MemberID, Erase: Value(seat.Erase),
	}
}
