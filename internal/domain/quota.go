package domain

// An account's quotas.
const (
	MaxUnfinishedGames = 10_000
	MaxBotGames        = 20
	MaxWebhooks        = 20
)

// Unfinished counts an account's games that wait or are in play, and those among them that only bots play.
type Unfinished struct{ Games, BotGames int }

// CheckQuota refuses an account that has too many games, counting the one that it is entering.
func (u Unfinished) CheckQuota() error {
	switch {
	case u.Games > MaxUnfinishedGames:
		return Refuse(QuotaReached,
			"You have %d unfinished games, which is the limit. Finish, abandon or delete one first.", MaxUnfinishedGames)
	case u.BotGames > MaxBotGames:
		return Refuse(QuotaReached, "You have %d games of bots alone under way, which is the limit. Wait for one to end.", MaxBotGames)
	default:
		return nil
	}
}

// CheckWebhookQuota refuses one more webhook to an owner who has so many.
func CheckWebhookQuota(webhooks int) error {
	if webhooks >= MaxWebhooks {
		return Refuse(QuotaReached, "You have %d webhooks, which is the limit. Delete one first.", MaxWebhooks)
	}
	return nil
}
