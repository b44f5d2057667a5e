package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Webhooks counts attempts at delivery.
type Webhooks struct {
	Delivered, Failed prometheus.Counter
}

func newWebhooks(with promauto.Factory) *Webhooks {
	attempts := counters(with, "pig_webhook_attempts_total", "Attempts to deliver an event.", "result")
	return &Webhooks{Delivered: attempts.WithLabelValues("delivered"), Failed: attempts.WithLabelValues("failed")}
}
