package jobs

import (
	"slices"
	"time"
)

// queue holds the tasks that a loop has found, and hands them out to owners in turn.
type queue struct {
	workers, workersPerKey int

	// waiting has each owner's tasks that have not started. turns lists those owners, the next to be served first.
	waiting map[int64][]Task
	turns   []int64
	// inHand has every task that waits or runs.
	inHand map[Task]bool
	// running counts the tasks that run, in all and for each owner.
	running      int
	runningByKey map[int64]int
	resting      map[Task]rest
}

// rest keeps a task that could not be done from being tried again at once.
type rest struct {
	until  time.Time
	length time.Duration
}

func newQueue(workers, workersPerKey int) *queue {
	return &queue{
		workers: workers, workersPerKey: workersPerKey,
		waiting: map[int64][]Task{}, inHand: map[Task]bool{}, runningByKey: map[int64]int{}, resting: map[Task]rest{},
	}
}

// nextSearch asks for enough tasks to reach past those that run or rest, which
// will be found again. It skips the owners that have tasks waiting, or very many at rest.
func (q *queue) nextSearch(now time.Time) Search {
	const manyAtRest = 64
	known, atRest := map[int64]int{}, map[int64]int{}
	for task, rest := range q.resting {
		if now.Sub(rest.until) > longestRest { // it is no longer due
			delete(q.resting, task)
			continue
		}
		known[task.FairnessKey]++
		if now.Before(rest.until) {
			atRest[task.FairnessKey]++
		}
	}
	search := Search{Limit: newTasks + q.running, SkipKeys: slices.Clone(q.turns)}
	for owner, tasks := range known {
		if atRest[owner] >= manyAtRest {
			search.SkipKeys = append(search.SkipKeys, owner)
		} else {
			search.Limit += tasks
		}
	}
	return search
}

// add takes the tasks that are neither in hand nor resting, and gives their number.
func (q *queue) add(tasks []Task, now time.Time) (added int) {
	// Past this many owners the queue is long enough, and the rest can be found later.
	const mostKeys = 2048
	for _, task := range tasks {
		if q.inHand[task] || now.Before(q.resting[task].until) {
			continue
		}
		if len(q.waiting[task.FairnessKey]) == 0 {
			if len(q.turns) == mostKeys {
				continue
			}
			q.turns = append(q.turns, task.FairnessKey)
		}
		q.waiting[task.FairnessKey] = append(q.waiting[task.FairnessKey], task)
		q.inHand[task] = true
		added++
	}
	return added
}

// take gives a task of the first owner in turn that is within its share, and sends that owner to the back.
func (q *queue) take() (task Task, ok bool) {
	if q.running == q.workers {
		return Task{}, false
	}
	place := slices.IndexFunc(q.turns, func(owner int64) bool { return q.runningByKey[owner] < q.workersPerKey })
	if place < 0 {
		return Task{}, false
	}
	owner := q.turns[place]
	q.turns = slices.Delete(q.turns, place, place+1)
	tasks := q.waiting[owner]
	if len(tasks) == 1 {
		delete(q.waiting, owner)
	} else {
		q.waiting[owner] = tasks[1:]
		q.turns = append(q.turns, owner)
	}
	q.running++
	q.runningByKey[owner]++
	return tasks[0], true
}

// finish forgets a task that has run.
func (q *queue) finish(task Task) {
	delete(q.inHand, task)
	delete(q.resting, task)
	q.running--
	q.runningByKey[task.FairnessKey]--
	if q.runningByKey[task.FairnessKey] == 0 {
		delete(q.runningByKey, task.FairnessKey)
	}
}

// putOff finishes a task, and rests it for twice as long as the last time, within bounds. It gives the length of the rest.
func (q *queue) putOff(task Task, now time.Time, shortest, longest time.Duration) time.Duration {
	length := min(max(shortest, 2*q.resting[task].length), longest)
	q.finish(task)
	q.resting[task] = rest{until: now.Add(length), length: length}
	return length
}
