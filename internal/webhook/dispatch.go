package webhook

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

const (
	// pollEvery is how often the outbox is read for retries, and for other instances' work.
	pollEvery = 200 * time.Millisecond
	// How many of a webhook's games are sent side by side. It is all that a dead
	// receiver can tie up. The operator's webhooks get every game, and so need more.
	sendersPerPlayerWebhook   = 8
	sendersPerOperatorWebhook = 128
	// maxSenders bounds the players' senders together, and the operator's.
	maxSenders = 1024
	// leaseLength outlasts an attempt and the write that records it.
	leaseLength = attemptTimeout + 10*time.Second
	// sendRun is the most deliveries of one game that go before the webhook's other games get their chance.
	sendRun = 64
)

// Run delivers the outbox until ctx ends.
func (w *Webhooks) Run(ctx context.Context) {
	defer w.client.CloseIdleConnections()
	if err := w.store.Webhooks.BreakLeases(ctx); err != nil {
		w.config.Log.Error("could not free the webhooks' queues, so they wait out their leases", "error", err)
	}
	forPlayers := jobs.NewLoop(w.sendJob(false, sendersPerPlayerWebhook), w.config.Log)
	forOperator := jobs.NewLoop(w.sendJob(true, sendersPerOperatorWebhook), w.config.Log)
	jobs.RunAll(ctx, forPlayers.Run, forOperator.Run, w.resumer.Run)
}

func (w *Webhooks) sendJob(forOperator bool, sendersPerWebhook int) jobs.Job {
	return jobs.Job{
		What: "deliver webhooks", Every: pollEvery, Wake: w.store.Webhooks.Enqueued(forOperator),
		Workers: maxSenders, WorkersPerKey: sendersPerWebhook,
		Find: func(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
			return w.store.Webhooks.DueQueues(ctx, forOperator, search)
		},
		Do: w.sendQueue,
	}
}

// resumeJob makes a changed webhook's queues due again, a chunk at a time.
func (w *Webhooks) resumeJob() jobs.Job {
	return jobs.Job{
		What: "resume a webhook", Every: 10 * time.Second, Workers: 1, WorkersPerKey: 1,
		Find: w.store.Webhooks.Resuming,
		Do:   func(ctx context.Context, task jobs.Task) error { return w.store.Webhooks.Resume(ctx, task.Key) },
	}
}

// sendQueue sends one game's deliveries to one webhook in order, until one must wait or none is left.
// Each is recorded before the next goes, so a crash repeats at most the last.
func (w *Webhooks) sendQueue(ctx context.Context, queue jobs.Task) error {
	lease := repo.NewLease(queue, leaseLength)
	payloads := payloads{store: w.store}
	var attempt *repo.Attempt
	for sent := 1; ; sent++ {
		hook, delivery, err := w.store.Webhooks.Advance(ctx, lease, attempt)
		if delivery == nil {
			return err
		}
		body, err := payloads.of(ctx, delivery)
		if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameDamaged {
			return w.store.Webhooks.DropQueue(ctx, lease)
		}
		if err != nil {
			// It is not the receiver's fault, so it does not count as an attempt.
			_, _, _ = w.store.Webhooks.Advance(ctx, lease, &repo.Attempt{Delivery: *delivery, Release: true}) // or else the lease runs out
			return jobs.InGame(delivery.GameID, err)
		}
		attempt = w.attempt(ctx, hook, delivery, body)
		attempt.Release = sent == sendRun || ctx.Err() != nil
	}
}
