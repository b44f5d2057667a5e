// Package tracing notes which game a request is about and where its time goes, for
// the request log. If the request is traced, each stretch of time is also a span.
package tracing

import (
	"context"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// Stage is something that a request spends time on.
type Stage int

// The stages.
const (
	Gate Stage = iota
	Lock
	Load
	Decision
	WaitForCommit
	Commit
	stages
)

func (s Stage) String() string {
	return [stages]string{"gate", "lock", "load", "decision", "wait_for_commit", "commit"}[s]
}

// Line is one request's timeline. Its zero value is ready, and the request's goroutines may share it.
type Line struct {
	// Tracer is nil unless the request is traced.
	Tracer trace.Tracer

	gameID atomic.Pointer[string]
	spent  [stages]atomic.Int64
}

type key struct{}

// Begin gives the context of the request that a line belongs to.
func Begin(ctx context.Context, line *Line) context.Context {
	return context.WithValue(ctx, key{}, line)
}

func lineOf(ctx context.Context) *Line {
	line, _ := ctx.Value(key{}).(*Line)
	return line
}

// About says which game a request is about. The first that is named stays.
func About(ctx context.Context, gameID string) {
	if line := lineOf(ctx); line != nil && line.gameID.Load() == nil {
		line.gameID.Store(new(gameID))
	}
}

// GameID gives "" for a request about no game.
func (l *Line) GameID() string {
	if id := l.gameID.Load(); id != nil {
		return *id
	}
	return ""
}

// Spent gives the time of each stage.
func (l *Line) Spent() map[Stage]time.Duration {
	spent := map[Stage]time.Duration{}
	for stage := range stages {
		spent[stage] = time.Duration(l.spent[stage].Load())
	}
	return spent
}

// Stopwatch times stages that follow each other. Outside a request it does nothing.
type Stopwatch struct {
	ctx  context.Context
	line *Line
	last time.Time
}

// Start starts a stopwatch.
func Start(ctx context.Context) Stopwatch { return Stopwatch{ctx, lineOf(ctx), time.Now()} }

// Lap says what the time since the last lap was spent on.
func (s *Stopwatch) Lap(stage Stage) { s.LapAt(stage, time.Now()) }

// LapAt is [Stopwatch.Lap] for a stage that ended earlier.
func (s *Stopwatch) LapAt(stage Stage, end time.Time) {
	if s.line == nil {
		return
	}
	s.line.spent[stage].Add(int64(end.Sub(s.last)))
	if s.line.Tracer != nil {
		_, span := s.line.Tracer.Start(s.ctx, stage.String(), trace.WithTimestamp(s.last))
		span.End(trace.WithTimestamp(end))
	}
	s.last = end
}

// Header is the name of the W3C's header that carries a trace.
const Header = "traceparent"

// Traceparent gives a text by which later work can join a request's trace, or "" if the request is not traced.
func Traceparent(ctx context.Context) string {
	if !trace.SpanContextFromContext(ctx).IsSampled() {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier[Header]
}

// Join gives a context whose spans belong to the trace that a traceparent names. One that is not well formed is ignored.
func Join(ctx context.Context, traceparent string) context.Context {
	return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{Header: traceparent})
}
