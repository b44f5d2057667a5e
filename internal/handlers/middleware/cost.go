package middleware

import (
	"context"
	"net/http"
	"time"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/tracing"
)

// Admit waits until the gate lets a costly request begin. Call it before anything large is read or made.
// The request has the gate's worker until it ends, or until its client is slow to take the reply.
func (g *Guard) Admit(ctx context.Context, cost admission.Cost) error {
	info := InfoOf(ctx)
	info.LeaveGate()
	g.LeaveInFlight(ctx)
	stopwatch := tracing.Start(ctx)
	job, err := g.config.Gate.Enter(ctx, info.Caller(), cost)
	stopwatch.Lap(tracing.Gate)
	if err != nil {
		return err
	}
	info.job = job
	response := info.Echo.Response()
	if _, wrapped := response.Writer.(gatedWriter); !wrapped {
		response.Writer = gatedWriter{response.Writer, info}
	}
	return nil
}

// Yield lets other costly requests take a turn. A long request calls it between its steps.
// However many those are, each has the full time to wait for the database.
func Yield(ctx context.Context) error {
	dbwait.Renew(ctx)
	return InfoOf(ctx).job.Yield(ctx)
}

// LeaveGate ends a request's costly work. Only a request that goes on afterwards, as a stream does, need call it.
func (i *Info) LeaveGate() {
	i.job.Leave()
	i.job = nil
}

// gatedWriter tells the gate whenever a costly request waits for its client.
type gatedWriter struct {
	http.ResponseWriter
	info *Info
}

func (w gatedWriter) Write(data []byte) (int, error) {
	written := 0
	err := w.info.job.Send(len(data), func() (err error) {
		written, err = w.ResponseWriter.Write(data)
		return err
	}, w.cutOff)
	return written, err
}

func (w gatedWriter) FlushError() error {
	return w.info.job.Send(0, http.NewResponseController(w.ResponseWriter).Flush, w.cutOff)
}

func (w gatedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w gatedWriter) cutOff() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now()) // it fails only if the connection is gone
}
