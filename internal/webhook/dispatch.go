package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/pig/internal/repo"
)

const (
	// pollEvery is how often the outbox is read for retries, and for other instances' work.
	pollEvery = 200 * time.Millisecond
	// sendersPerWebhook is how many of a webhook's games are sent side by side. It
	// is all that a dead receiver can tie up, out of maxSenders.
	sendersPerWebhook = 8
	maxSenders        = 2048
	// leaseLength outlasts an attempt and the write that records it.
	leaseLength = attemptTimeout + 10*time.Second
	// sendRun is the most deliveries of one game that go before the webhook's other games get their chance.
	sendRun = 64
)

// senders counts the queues that are being sent.
type senders struct {
	mu        sync.Mutex
	total     int
	byWebhook map[int64]int
}

func (s *senders) free(webhook int64) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return min(sendersPerWebhook-s.byWebhook[webhook], maxSenders-s.total)
}

func (s *senders) add(webhook int64, n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total += n
	if s.byWebhook[webhook] += n; s.byWebhook[webhook] == 0 {
		delete(s.byWebhook, webhook)
	}
}

// Run delivers the outbox until ctx ends.
func (w *Webhooks) Run(ctx context.Context) {
	// Many signals come to one look at the outbox, however busy it is.
	const leastPause = 5 * time.Millisecond
	var workers sync.WaitGroup
	defer w.client.CloseIdleConnections()
	defer workers.Wait()
	busy, freed := &senders{byWebhook: map[int64]int{}}, make(chan struct{}, 1)
	w.report(ctx, w.store.BreakLeases(ctx))
	for {
		began := time.Now()
		due, err := w.store.DueWebhooks(ctx)
		pause := max(leastPause, 5*time.Since(began))
		rand.Shuffle(len(due), func(i, j int) { due[i], due[j] = due[j], due[i] })
		for _, webhook := range due {
			var leases []*repo.Lease
			if free := busy.free(webhook); free > 0 && err == nil && ctx.Err() == nil {
				leases, err = w.store.LeaseQueues(ctx, webhook, free, leaseLength)
			}
			busy.add(webhook, len(leases))
			for _, lease := range leases {
				workers.Go(func() {
					w.report(ctx, w.sendQueue(ctx, lease))
					busy.add(webhook, -1)
					select {
					case freed <- struct{}{}:
					default:
					}
				})
			}
		}
		if w.report(ctx, err) {
			pause = time.Second
		}
		if !w.rest(ctx, min(pause, time.Second), freed) {
			return
		}
	}
}

// rest waits for a pause and then for a reason to look again. It reports false once ctx has ended.
func (w *Webhooks) rest(ctx context.Context, pause time.Duration, freed <-chan struct{}) bool {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	select {
	case <-ctx.Done():
	case <-freed:
	case <-w.store.Enqueued():
	case <-time.After(pollEvery):
	}
	return ctx.Err() == nil
}

// sendQueue sends one game's deliveries in order, until one must wait or none is left.
func (w *Webhooks) sendQueue(ctx context.Context, lease *repo.Lease) error {
	for sent := 1; ; sent++ {
		hook, delivery, err := w.store.NextDelivery(ctx, lease)
		if delivery == nil {
			return err
		}
		attempt, err := w.attempt(ctx, hook, delivery)
		if err != nil { // not the receiver's fault, so it does not count
			attempt = repo.Attempt{Webhook: hook, Delivery: delivery, Release: w.config.Now().Add(time.Second)}
		} else if sent == sendRun && attempt.Release.IsZero() {
			attempt.Release = w.config.Now()
		}
		if err := errors.Join(err, w.store.RecordAttempt(ctx, lease, attempt)); err != nil || !attempt.Release.IsZero() {
			return err
		}
	}
}

func (w *Webhooks) report(ctx context.Context, err error) bool {
	if err == nil || ctx.Err() != nil || errors.Is(err, repo.ErrStale) {
		return false
	}
	w.config.Log.Error("could not deliver webhooks", "error", err)
	return true
}
