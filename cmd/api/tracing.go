package main

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

// startTracing follows OpenTelemetry's own settings, which its SDK reads. The tracer is nil unless they name somewhere
// to send traces. As the specification asks, a value that is not understood is logged and ignored.
func startTracing(ctx context.Context, log *slog.Logger) (tracer trace.Tracer, stop func()) {
	kind := knownValue(log, "OTEL_TRACES_EXPORTER", "otlp", "none")
	endpoint := cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT"))
	isDisabled := knownValue(log, "OTEL_SDK_DISABLED", "true", "false") == "true"
	if isDisabled || kind == "none" || kind == "" && endpoint == "" {
		return nil, func() {}
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("could not send traces", "error", err) }))
	exporter, err := newExporter(ctx, log)
	if err != nil {
		log.Warn("traces are off, since the OTEL_EXPORTER_OTLP_* settings cannot be used", "error", err)
		return nil, func() {}
	}
	service, err := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "pig"), attribute.String("service.version", version())), resource.WithFromEnv())
	if err != nil {
		log.Warn("ignoring a part of OTEL_RESOURCE_ATTRIBUTES", "error", err)
	}
	// The batcher drops spans when its queue is full, so no request ever waits for the receiver.
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	return provider.Tracer("example.com/pig"), func() {
		flushing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = provider.Shutdown(flushing) // a receiver that is down must not hold up a stop
	}
}

// knownValue gives a variable in lower case, or "" if it is none of the known values.
func knownValue(log *slog.Logger, variable string, known ...string) string {
	value := strings.ToLower(strings.TrimSpace(os.Getenv(variable)))
	if value != "" && !slices.Contains(known, value) {
		log.Warn("ignoring an unknown value of "+variable, "value", value, "known", known)
		return ""
	}
	return value
}

func newExporter(ctx context.Context, log *slog.Logger) (sdk.SpanExporter, error) {
	protocols := []string{"http/protobuf", "http/json", "grpc"}
	forTraces := knownValue(log, "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", protocols...)
	forAll := knownValue(log, "OTEL_EXPORTER_OTLP_PROTOCOL", protocols...)
	if cmp.Or(forTraces, forAll) == "grpc" {
		return otlptracegrpc.New(ctx)
	}
	return otlptracehttp.New(ctx)
}
