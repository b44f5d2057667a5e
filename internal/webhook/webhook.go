// Package webhook keeps subscriptions to events, and delivers the outbox to
// them as the Standard Webhooks specification describes.
package webhook

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"go.opentelemetry.io/otel/trace"

	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
	"example.com/pig/metrics"
)

// Config is what [Webhooks] are made from.
type Config struct {
	// Tracer is nil unless traces are on.
	Tracer trace.Tracer

	Store   *repo.Store
	Metrics *metrics.Webhooks
	Log     *slog.Logger
	Now     func() time.Time
	// Allow names the private networks that deliveries may reach.
	Allow []netip.Prefix
	// Quotas turns on the limit on an account's webhooks.
	Quotas bool
}

// Webhooks is safe for concurrent use. Deliveries leave while [Webhooks.Run] runs.
// An owner is an account's id, or empty for the operator.
type Webhooks struct {
	config  Config
	store   *repo.Store
	guard   guard
	client  *http.Client
	resumer *jobs.Loop
}

// Webhook is a subscription.
type Webhook = repo.Webhook

// Delivery is one event on its way to a webhook.
type Delivery = repo.Delivery

// New makes the webhooks of a store.
func New(config Config) *Webhooks {
	guard := newGuard(config.Allow)
	w := &Webhooks{config: config, store: config.Store, guard: guard, client: guard.client()}
	w.resumer = jobs.NewLoop(w.resumeJob(), config.Log)
	return w
}

// Settings are what an owner chooses. A nil field stays as it is.
type Settings struct {
	URL     *string
	Types   []string
	Enabled *bool
}

func (s Settings) applyTo(hook *Webhook) {
	if s.URL != nil {
		hook.URL = *s.URL
	}
	if s.Types != nil {
		hook.Types = nil
		for _, t := range s.Types {
			if !slices.Contains(hook.Types, t) {
				hook.Types = append(hook.Types, t)
			}
		}
	}
	if s.Enabled != nil {
		hook.Enabled, hook.DisabledReason = *s.Enabled, ""
	}
}

// Create subscribes. A repeat with the same key gives the same webhook.
func (w *Webhooks) Create(ctx context.Context, owner string, settings Settings, key *repo.Key) (*Webhook, error) {
	create := func() (*Webhook, error) {
		hook := &Webhook{ID: w.store.NewID(), Secret: newSecret(), Enabled: true, CreatedAt: w.config.Now().UTC().Truncate(time.Millisecond)}
		settings.applyTo(hook)
		if err := w.guard.checkURL(hook.URL); err != nil {
			return nil, err
		}
		return hook, w.store.CreateWebhook(ctx, owner, hook, w.config.Quotas, key)
	}
	repeat := func(first repo.Outcome) (*Webhook, error) { return w.store.WebhookByKey(ctx, first.SubjectKey) }
	return repo.Once(ctx, w.store, key, create, repeat)
}

// List gives an owner's webhooks.
func (w *Webhooks) List(ctx context.Context, owner string) ([]*Webhook, error) {
	return w.store.Webhooks(ctx, owner)
}

// Update changes a webhook. Whatever waits for it is tried again at once.
func (w *Webhooks) Update(ctx context.Context, owner, id string, settings Settings) (*Webhook, error) {
	if settings.URL != nil {
		if err := w.guard.checkURL(*settings.URL); err != nil {
			return nil, err
		}
	}
	defer w.resumer.Nudge()
	return w.store.UpdateWebhook(ctx, owner, id, settings.applyTo)
}

// Delete unsubscribes.
func (w *Webhooks) Delete(ctx context.Context, owner, id string) error {
	return w.store.DeleteWebhook(ctx, owner, id)
}

// Deliveries gives a page of a webhook's log, and the cursor of the next if there is one.
func (w *Webhooks) Deliveries(ctx context.Context, owner, id, cursor string, limit int) ([]*Delivery, string, error) {
	return w.store.Deliveries(ctx, owner, id, cursor, limit)
}

// Retry sends a delivery again. A repeat with the same key only shows it.
func (w *Webhooks) Retry(ctx context.Context, owner, id, delivery string, key *repo.Key) (*Delivery, error) {
	retry := func() (*Delivery, error) { return w.store.RetryDelivery(ctx, owner, id, delivery, key) }
	repeat := func(repo.Outcome) (*Delivery, error) { return w.store.Delivery(ctx, owner, id, delivery) }
	return repo.Once(ctx, w.store, key, retry, repeat)
}
