package admission

import (
	"context"
	"time"
)

const (
	// timeSlice is how long a job keeps its worker before it gives way to others.
	timeSlice = 20 * time.Millisecond
	// A job that has worked for longer than overrun is large, whatever its estimate was.
	overrun = 2 * smallTime
)

type state int

const (
	paused state = iota
	waiting
	running
)

// Job is one piece of costly work. It belongs to one goroutine. A nil *Job is work that the gate does not limit.
type Job struct {
	gate   *Gate
	caller string
	unsure bool

	// The rest is guarded by the gate's lock.
	lane      *lane
	countedIn *lane // the lane that admitted it, if any
	state     state
	// turn is closed when the job gets a worker.
	turn      chan struct{}
	startedAt time.Time
	worked    time.Duration
	sending   bool

	memoryWanted, memoryKept int
}

// Yield lets others go first if the job has had its time slice, and returns when it has a worker again. A long job
// calls it between its steps. It fails only if ctx ends: a job that has begun is never refused.
func (j *Job) Yield(ctx context.Context) error {
	if j == nil {
		return ctx.Err()
	}
	select {
	case <-j.requeue():
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (j *Job) requeue() (turn <-chan struct{}) {
	j.gate.mu.Lock()
	defer j.gate.mu.Unlock()
	if j.state == running && time.Since(j.startedAt) < timeSlice {
		return j.turn
	}
	// Back in the queue before the worker is given out, the job keeps it if its caller has had the least time.
	j.pause()
	j.lane.enqueue(j)
	j.gate.dispatch()
	return j.turn
}

// Leave ends the job. It may be called more than once.
func (j *Job) Leave() {
	if j == nil {
		return
	}
	j.gate.mu.Lock()
	defer j.gate.mu.Unlock()
	j.pause()
	j.freeMemory()
	if j.countedIn != nil {
		j.countedIn.jobs.add(j.caller, -1)
		j.countedIn = nil
	}
	j.gate.dispatch()
}

// pause gives up the job's worker, or its place in the queue.
func (j *Job) pause() {
	switch j.state {
	case paused:
	case waiting:
		j.lane.remove(j)
	case running:
		j.lane.stop(j)
		if j.worked > overrun {
			j.lane = j.gate.large
			if j.unsure {
				j.gate.noteOverrun(j.caller)
			}
		}
	}
}

func (j *Job) freeMemory() {
	j.gate.memory.add(j.caller, -j.memoryKept)
	j.memoryKept = 0
}
