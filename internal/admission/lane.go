package admission

import (
	"cmp"
	"slices"
	"time"
)

// lane is a number of workers and the jobs that wait for them. The gate's lock guards it.
type lane struct {
	workers, workersPerCaller, jobsPerCaller int

	jobs    tally
	running int
	// shares has one entry for each caller who has a job waiting or running.
	shares []*share
	// fairTime is the time that each caller would have had if all were served evenly. A newcomer starts from it,
	// so that it neither waits behind a flood nor is owed the time for which it was away.
	fairTime time.Duration
	// owedToBackground is how much more time the other jobs have had lately than the background ones.
	owedToBackground time.Duration
}

// background stands for the caller of a background job.
const background = "(background)"

// share is one caller's part of a lane.
type share struct {
	caller  string
	waiting []*Job
	running int
	time    time.Duration
}

func newLane(workers, workersPerCaller, jobsPerCaller int) *lane {
	return &lane{workers: workers, workersPerCaller: workersPerCaller, jobsPerCaller: jobsPerCaller}
}

func (l *lane) shareOf(caller string) *share {
	for _, s := range l.shares {
		if s.caller == caller {
			return s
		}
	}
	s := &share{caller: caller, time: l.fairTime}
	l.shares = append(l.shares, s)
	return s
}

func (l *lane) waitingOf(caller string) []*Job { return slices.Clone(l.shareOf(caller).waiting) }

// enqueue makes a job wait for a new turn.
func (l *lane) enqueue(job *Job) {
	job.turn = make(chan struct{})
	l.add(job)
}

func (l *lane) add(job *Job) {
	s := l.shareOf(job.caller)
	s.waiting, job.state = append(s.waiting, job), waiting
}

func (l *lane) remove(job *Job) {
	s := l.shareOf(job.caller)
	s.waiting, job.state = slices.DeleteFunc(s.waiting, func(other *Job) bool { return other == job }), paused
}

func (l *lane) start(job *Job) {
	l.remove(job)
	l.running++
	l.shareOf(job.caller).running++
	job.state, job.startedAt = running, time.Now()
	close(job.turn)
}

func (l *lane) stop(job *Job) {
	s, worked := l.shareOf(job.caller), time.Since(job.startedAt)
	l.running--
	s.running--
	s.time += worked
	l.fairTime += worked / time.Duration(len(l.shares))
	if job.caller == background {
		l.owedToBackground = max(0, l.owedToBackground-worked)
	} else {
		l.owedToBackground = min(time.Second, l.owedToBackground+worked)
	}
	job.state = paused
	job.worked += worked
}

// next picks the job that should have a free worker: the oldest that may run, of the caller who has had the least time.
// It gives nil if there is no such job, or no free worker.
func (l *lane) next(memory *tally) *Job {
	l.shares = slices.DeleteFunc(l.shares, func(s *share) bool { return s.running == 0 && len(s.waiting) == 0 })
	if l.running >= l.workers {
		return nil
	}
	for _, s := range l.shares {
		if s.caller == background && len(s.waiting) > 0 && l.owedToBackground > 0 {
			return s.waiting[0]
		}
	}
	slices.SortStableFunc(l.shares, func(a, b *share) int { return cmp.Compare(a.time, b.time) })
	// Once a job is passed over for want of memory, none behind it may take any, or it could wait for ever.
	memoryIsPromised := false
	for _, s := range l.shares {
		if s.running >= l.workersPerCaller {
			continue
		}
		for _, job := range s.waiting {
			switch {
			case job.memoryWanted == 0:
				return job
			case !fits(job.memoryWanted, memory.of(s.caller), callerMemory):
			case !memoryIsPromised && fits(job.memoryWanted, memory.total, totalMemory):
				return job
			default:
				memoryIsPromised = true
			}
		}
	}
	return nil
}

// fits reports whether more bytes can be added within a limit. Any amount fits if it is alone.
func fits(more, taken, limit int) bool { return taken == 0 || taken+more <= limit }
