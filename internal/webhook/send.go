package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/wire"
)

const (
	attemptTimeout = 15 * time.Second
	maxReplyBytes  = 16 << 10

	// The first retries come quickly, since a game's later events wait behind them.
	firstBackoff  = 100 * time.Millisecond
	backoffGrowth = 1.5
	maxBackoff    = time.Hour
	// maxFailures makes the retries last about 32 hours.
	maxFailures = 54
)

// backoff gives the wait after so many failures, with up to a fifth more at random.
func backoff(failures int) time.Duration {
	wait := min(float64(firstBackoff)*math.Pow(backoffGrowth, float64(failures-1)), float64(maxBackoff))
	return time.Duration(wait * (1 + rand.Float64()/5))
}

// attempt sends a delivery once and says what follows. Its error is the service's own, never the receiver's.
func (w *Webhooks) attempt(ctx context.Context, hook *Webhook, delivery *Delivery) (repo.Attempt, error) {
	body, err := w.payload(ctx, delivery)
	if err != nil {
		return repo.Attempt{}, err
	}
	status, retryAfter, failure := w.post(ctx, hook, delivery.ID, body)
	if failure != nil && ctx.Err() != nil {
		return repo.Attempt{}, ctx.Err()
	}
	d := *delivery
	d.Attempts, d.TriedAt, d.NextTryAt, d.ResponseStatus, d.Error = d.Attempts+1, w.config.Now(), time.Time{}, status, ""
	attempt := repo.Attempt{Webhook: hook, Delivery: &d}
	if failure == nil {
		w.config.Metrics.Delivered.Inc()
		d.Status = repo.Delivered
		return attempt, nil
	}
	w.config.Metrics.Failed.Inc()
	d.Failures, d.Error = d.Failures+1, describe(failure)
	switch {
	case status == http.StatusGone:
		attempt.Disable = "The receiver answered 410 Gone."
	case d.Failures < maxFailures:
		d.NextTryAt = d.TriedAt.Add(max(backoff(d.Failures), min(retryAfter, maxBackoff)))
		attempt.Release = d.NextTryAt
	default:
		// A receiver that takes other events has a quarrel with this one alone, and the game's later events go on.
		d.Status = repo.Failed
		if d.TriedAt.Sub(hook.SucceededAt) > 24*time.Hour {
			attempt.Disable = "The receiver took no delivery for more than a day."
		}
	}
	return attempt, nil
}

// payload is the event as a page of the log would show it now.
func (w *Webhooks) payload(ctx context.Context, delivery *Delivery) ([]byte, error) {
	game, err := w.store.Game(ctx, delivery.GameID)
	if err != nil {
		return nil, err
	}
	events, err := w.store.Events(ctx, game, delivery.Version-1, delivery.Version)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, fmt.Errorf("game %s has no event %d", delivery.GameID, delivery.Version)
	}
	accounts, err := w.store.Accounts(ctx, domain.AccountsIn(&game.Game, events))
	if err != nil {
		return nil, err
	}
	_, events = accounts.Conceal(&game.Game, events)
	return json.Marshal(wire.Event(&events[0], accounts))
}

func (w *Webhooks) post(ctx context.Context, hook *Webhook, id string, body []byte) (status int, retryAfter time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return 0, 0, err
	}
	now := w.config.Now()
	signer, err := standardwebhooks.NewWebhookRaw(hook.Secret)
	if err != nil {
		return 0, 0, err
	}
	signature, err := signer.Sign(id, now, body)
	if err != nil {
		return 0, 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "pig-webhooks")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)

	reply, err := w.client.Do(request)
	if err != nil {
		return 0, 0, err
	}
	defer func() { _ = reply.Body.Close() }()
	_, _ = io.CopyN(io.Discard, reply.Body, maxReplyBytes) // so that the connection can be used again
	if reply.StatusCode/100 == 2 {
		return reply.StatusCode, 0, nil
	}
	seconds, _ := strconv.ParseUint(reply.Header.Get("Retry-After"), 10, 16)
	return reply.StatusCode, time.Duration(seconds) * time.Second, fmt.Errorf("the receiver answered %d", reply.StatusCode)
}

// describe gives a short, plain line for the delivery log. The text may have come from the receiver.
func describe(failure error) string {
	const longest = 200
	if errors.Is(failure, errPrivateAddress) {
		return errPrivateAddress.Error() // without the address, which would tell what a private name resolves to
	}
	if request, ok := errors.AsType[*url.Error](failure); ok {
		failure = request.Err
	}
	quoted := strconv.QuoteToASCII(failure.Error())
	return quoted[1:min(len(quoted)-1, longest)]
}
