package strategy

import (
	"context"
	"slices"
)

// queueLength is how many tables one asker may have queued. It takes every variant and ending of one target.
const queueLength = 12

// asker is who wants a table. An account's bots queue apart from its own requests, so that neither crowds out the other.
type asker struct {
	caller string
	bots   bool
}

type callerKey struct{}

// WithCaller says whose request ctx belongs to, so that callers can take turns at the solver.
func WithCaller(ctx context.Context, caller string) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

func askerOf(ctx context.Context) asker {
	caller, _ := ctx.Value(callerKey{}).(string)
	return asker{caller: caller}
}

// queue holds the jobs of each asker, and serves the askers in turn. A job that several want is in the list of each.
type queue struct {
	order []asker
	jobs  map[asker][]*job
}

// add queues a job for an asker, and reports whether there was room.
func (q *queue) add(who asker, j *job) bool {
	own := q.jobs[who]
	switch {
	case slices.Contains(own, j):
		return true
	case len(own) >= queueLength:
		return false
	case len(own) == 0:
		q.order = append(q.order, who)
	}
	q.jobs[who] = append(own, j)
	return true
}

// first gives the oldest job of the asker whose turn it is, or nil. The job stays queued while it is solved.
func (q *queue) first() *job {
	if len(q.order) == 0 {
		return nil
	}
	return q.jobs[q.order[0]][0]
}

// endTurn moves the first asker to the back.
func (q *queue) endTurn() { q.order = append(q.order[1:], q.order[0]) }

// remove takes a job out of every list.
func (q *queue) remove(j *job) {
	for who, own := range q.jobs {
		q.jobs[who] = slices.DeleteFunc(own, func(other *job) bool { return other == j })
		if len(q.jobs[who]) == 0 {
			delete(q.jobs, who)
		}
	}
	q.order = slices.DeleteFunc(q.order, func(who asker) bool { return len(q.jobs[who]) == 0 })
}
