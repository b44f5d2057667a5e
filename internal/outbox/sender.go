package outbox

import (
	"context"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// sendFor is how long a sender goes on beginning attempts. Then the webhook's other games
// get their chance, and a change that another instance has made to the webhook is seen.
const sendFor = time.Second

// startSender sends under a lease, which an exchange that began at some time has taken.
func (o *Outbox) startSender(ctx context.Context, lease *repo.Lease, leasedAt time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.leases.add(lease.Receiver, 1)
	o.rates.take(lease.Receiver) // for the first attempt, which the room for the lease allowed
	o.senders.Go(func() {
		err := jobs.Recover(func() error { return o.send(ctx, lease, leasedAt) })
		if jobs.LogFailure(ctx, o.config.Log, "deliver webhooks", err) {
			jobs.Sleep(ctx, time.Second) // so that it is not tried again at once
		}
		o.mu.Lock()
		defer o.mu.Unlock()
		o.leases.add(lease.Receiver, -1)
		o.reports = append(o.reports, lease.Ended(err))
		jobs.Signal(o.reported)
	})
}

// send sends a lease's deliveries in order, until one must wait.
func (o *Outbox) send(ctx context.Context, lease *repo.Lease, leasedAt time.Time) error {
	stopAt := time.Now().Add(sendFor)
	for isFirst := true; ctx.Err() == nil && time.Now().Before(stopAt); isFirst = false {
		delivery, err := o.config.Store.Next(ctx, lease)
		if delivery == nil || o.isRecalled(lease, leasedAt) {
			return err
		}
		if !isFirst {
			if o.rates.left(lease.Receiver, nil) < 1 {
				return nil
			}
			o.rates.take(lease.Receiver)
		}
		attempt, err := o.config.Send(ctx, lease.Webhook, delivery)
		if attempt == nil {
			return jobs.InGame(delivery.GameID, err)
		}
		o.reportAttempt(lease, attempt)
		if attempt.Delivery.Status == domain.Pending {
			return nil
		}
	}
	return nil
}

func (o *Outbox) reportAttempt(lease *repo.Lease, attempt *repo.Attempt) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reports = append(o.reports, lease.Tried(attempt))
	if attempt.Disable != "" || !attempt.PauseUntil.IsZero() {
		o.recalled[lease.Webhook.ID] = time.Now()
	}
	jobs.Signal(o.reported)
}

// Recall stops this instance's senders of a webhook that has just been changed. New ones then carry on as it now says.
func (o *Outbox) Recall(webhookID string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.recalled[webhookID] = time.Now()
	jobs.Signal(o.reported)
}

func (o *Outbox) isRecalled(lease *repo.Lease, leasedAt time.Time) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.recalled[lease.Webhook.ID].Before(leasedAt)
}
