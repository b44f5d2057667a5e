package domain

// An account's quotas.
const (
	MaxUnfinishedGames = 10_000
	MaxBotGames        = 20
	MaxWebhooks        = 20
)

// CheckGameQuota refuses an account that has so many unfinished games, counting the one that it is entering.
func CheckGameQuota(unfinished int) error {
	if unfinished > MaxUnfinishedGames {
		return Refuse(QuotaReached,
			"You have %d unfinished games, which is the limit. Finish, abandon or delete one first.", MaxUnfinishedGames)
	}
	return nil
}

// ErrBotQuota refuses a change that would leave a host with too many games of bots alone.
var ErrBotQuota = Refuse(QuotaReached, "You have %d games of bots alone under way, which is the limit. Wait for one to end.", MaxBotGames)

// CheckBotQuota refuses a host who has so many games of bots alone, counting the new one.
func CheckBotQuota(botGames int) error {
	if botGames > MaxBotGames {
		return ErrBotQuota
	}
	return nil
}

// LeftToBots reports whether a change makes a game one of bots alone: by its
// launch, by its start or by the last person's resigning. Before is nil for a new game.
func LeftToBots(before, after *Game) bool {
	return after.BotsAlone() && (before == nil || !before.BotsAlone())
}

// EndIfLeftToBots is for a command that has met [ErrBotQuota]. Anyone may resign
// at any time, so the command is played, and the game ends instead of going on without people.
type EndIfLeftToBots struct{ Command Command }

func (c EndIfLeftToBots) decide(m *move) error {
	wasPlaying := m.Status == Playing
	if err := m.play(c.Command); err != nil {
		return err
	}
	if wasPlaying && m.BotsAlone() {
		return m.play(Abandon{Reason: BotQuota})
	}
	return nil
}

// CheckWebhookQuota refuses one more webhook to an owner who has so many.
func CheckWebhookQuota(webhooks int) error {
	if webhooks >= MaxWebhooks {
		return Refuse(QuotaReached, "You have %d webhooks, which is the limit. Delete one first.", MaxWebhooks)
	}
	return nil
}

// MaxRoundWebhooks bounds a round's tables times its owner's webhooks. The round is one
// transaction, which everyone's moves wait for, and it writes rows for each such pair.
const MaxRoundWebhooks = 1000

// CheckRoundWebhooks refuses a round of so many tables to an owner who has so many webhooks switched on.
func CheckRoundWebhooks(tables, webhooks int) error {
	if tables*webhooks > MaxRoundWebhooks {
		return Refuse(QuotaReached,
			"A round of %d tables can go to %d of its owner's webhooks at most. Switch the others off, or use larger tables.",
			tables, MaxRoundWebhooks/tables)
	}
	return nil
}
