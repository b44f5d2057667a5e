package webhook

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

const (
	secretBytes = 32
	// oldSecretLife is how long a secret goes on signing after a rotation, for the receiver to take up the new one.
	oldSecretLife = 24 * time.Hour
	// maxOldSecrets is more than one, so that a rotation whose reply was lost can be tried again.
	maxOldSecrets = 4
)

func newSecret() []byte {
	secret := make([]byte, secretBytes)
	_, _ = rand.Read(secret) // never fails
	return secret
}

// Secret gives a webhook's key in the form that the specification's libraries take.
func Secret(hook *domain.Webhook) string {
	return "whsec_" + base64.StdEncoding.EncodeToString(hook.Secret)
}

// Rotate gives a webhook a new secret. A repeat with the same key only shows the webhook.
func (w *Webhooks) Rotate(ctx context.Context, owner, id string, key *domain.IdempotencyKey) (*domain.Webhook, error) {
	rotate := func() (*domain.Webhook, error) {
		rotation := repo.Rotation{Secret: newSecret(), OldUntil: w.config.Now().Add(oldSecretLife), Keep: maxOldSecrets}
		return w.store.Webhooks.RotateSecret(ctx, owner, id, rotation, key)
	}
	repeat := func(first repo.Outcome) (*domain.Webhook, error) {
		return w.store.Webhooks.GetByKey(ctx, first.SubjectKey)
	}
	return repo.Once(ctx, w.store.Webhooks, key, rotate, repeat)
}

// sign gives the value of the signature header: one signature for each secret that is still in use, the newest first.
func sign(hook *domain.Webhook, id string, now time.Time, body []byte) (string, error) {
	secrets := [][]byte{hook.Secret}
	for _, old := range hook.OldSecrets {
		if now.Before(old.ExpiresAt) {
			secrets = append(secrets, old.Secret)
		}
	}
	signatures := make([]string, len(secrets))
	for i, secret := range secrets {
		signer, err := standardwebhooks.NewWebhookRaw(secret)
		if err != nil {
			return "", err
		}
		signatures[i], err = signer.Sign(id, now, body)
		if err != nil {
			return "", err
		}
	}
	return strings.Join(signatures, " "), nil
}
