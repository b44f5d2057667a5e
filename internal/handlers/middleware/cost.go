package middleware

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/tracing"
)

// admitByClass admits each request of an operation by the class of cost that the contract gives it in x-cost.
// The estimates need only be right within a few times: a job that outlasts its own is moved to the large ones.
func (g *Guard) admitByClass(class string) echo.MiddlewareFunc {
	admit := map[string]func(c echo.Context, next echo.HandlerFunc) error{
		// A page of small rows, as many as its limit.
		"page": func(c echo.Context, next echo.HandlerFunc) error {
			rows, _ := strconv.Atoi(c.Request().URL.Query().Get("limit")) // with none it is too short to need a turn
			return g.admitting(admission.Cost{Time: time.Duration(rows) * 4 * time.Microsecond})(c, next)
		},
		// Up to a thousand small rows, such as a roster.
		"small": g.admitting(admission.Cost{Time: 2 * time.Millisecond}),
		// A league's round, whose size is not known until its roster has been read.
		"large": g.admitting(admission.Cost{Time: 100 * time.Millisecond, Memory: 8 << 20}),
		// A read through stored games, whose number and size are not known beforehand.
		"history": g.admitting(admission.Cost{Unsure: true}),
		// A download that stays open. Its handler admits it, since its memory depends on the format.
		"export": func(c echo.Context, next echo.HandlerFunc) error {
			ctx := c.Request().Context()
			if InfoOf(ctx).IsHead() {
				return next(c)
			}
			done, err := g.KeepOpen(ctx, export)
			if err != nil {
				return err
			}
			defer done()
			return next(c)
		},
		// It waits in a queue of its own, for the solver or a sign-in's provider, and must hold nobody's place meanwhile.
		"waits": func(c echo.Context, next echo.HandlerFunc) error {
			g.stepAside(InfoOf(c.Request().Context()))
			return next(c)
		},
	}[class]
	if admit == nil {
		panic("the contract has the unknown x-cost " + class)
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error { return admit(c, next) }
	}
}

func (g *Guard) admitting(cost admission.Cost) func(echo.Context, echo.HandlerFunc) error {
	return func(c echo.Context, next echo.HandlerFunc) error {
		if err := g.Admit(c.Request().Context(), cost); err != nil {
			return err
		}
		return next(c)
	}
}

// stepAside gives up a request's turn at the gate, which reading a long body took, and its place among those in flight.
func (g *Guard) stepAside(info *Info) {
	info.leaveGate()
	g.leaveInFlight(info)
}

// During is [Guard.Admit] for a request that goes on after its costly work, as a stream does.
func (g *Guard) During(ctx context.Context, cost admission.Cost, work func() error) error {
	if err := g.Admit(ctx, cost); err != nil {
		return err
	}
	defer InfoOf(ctx).leaveGate()
	return work()
}

// Admit waits until the gate lets a costly request begin. A handler calls it only for a cost that depends on the data.
// The request has the gate's worker until it ends, or until its client is slow to take the reply.
func (g *Guard) Admit(ctx context.Context, cost admission.Cost) error {
	info := InfoOf(ctx)
	g.stepAside(info)
	stopwatch := tracing.Start(ctx)
	job, err := g.config.Gate.Enter(ctx, info.Caller(), cost)
	stopwatch.Lap(tracing.Gate)
	if err != nil {
		return err
	}
	info.job = job
	if info.Echo == nil {
		return nil // a stream, which tells the gate of its own writes
	}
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

func (i *Info) leaveGate() {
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
