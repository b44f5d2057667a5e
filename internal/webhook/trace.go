package webhook

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/tracing"
)

// beginSpan adds an attempt to the trace of the request that made its event, if that was traced.
// The span has no URL and no text of an error, since either may hold the receiver's secret.
func (w *Webhooks) beginSpan(ctx context.Context, delivery *domain.Delivery) (_ context.Context, end func(status int, failure error)) {
	if w.config.Tracer == nil || delivery.Traceparent == "" {
		return ctx, func(int, error) {}
	}
	ctx, span := w.config.Tracer.Start(tracing.Join(ctx, delivery.Traceparent), "webhook", trace.WithSpanKind(trace.SpanKindClient),
		trace.WithAttributes(attribute.String("pig.game.id", delivery.GameID), attribute.String("pig.event", string(delivery.Type)),
			attribute.String("pig.delivery.id", delivery.ID)))
	return ctx, func(status int, failure error) {
		if status != 0 {
			span.SetAttributes(attribute.Int("http.response.status_code", status))
		}
		if failure != nil {
			span.SetStatus(codes.Error, "")
		}
		span.End()
	}
}
