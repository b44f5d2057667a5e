package admission

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/pig/internal/domain"
)

var (
	small = Cost{Time: time.Millisecond}
	large = Cost{Time: time.Second}
)

// crowd sends jobs to a gate with two cores, and counts what becomes of them. Sleeping stands for work.
type crowd struct {
	*Gate
	t    *testing.T
	jobs sync.WaitGroup

	lock    sync.Mutex
	results map[string]int // by caller and code, such as "ann rate_limited"
	counted map[string]int // by reason
}

// withCrowd runs a test in fake time, and then checks that the gate has got everything back.
func withCrowd(t *testing.T, test func(t *testing.T, c *crowd)) {
	synctest.Test(t, func(t *testing.T) {
		c := &crowd{t: t, results: map[string]int{}, counted: map[string]int{}}
		c.Gate = New(2, func(reason string) { c.note(c.counted, reason) })
		test(t, c)
		c.jobs.Wait()
		left := []int{
			c.small.running, c.large.running, len(c.small.shares), len(c.large.shares), c.small.jobs.total, c.large.jobs.total,
			c.memory.total, c.bodies.bytes.total, c.replies.bytes.total,
		}
		if fmt.Sprint(left) != fmt.Sprint(make([]int, len(left))) {
			t.Errorf("the gate has not got everything back: %v", left)
		}
	})
}

func (c *crowd) note(counts map[string]int, key string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	counts[key]++
}

func (c *crowd) finish(caller string, err error) {
	outcome := "done"
	if err != nil {
		outcome = string(domain.CodeOf(err))
	}
	c.note(c.results, caller+" "+outcome)
}

// send starts n jobs.
func (c *crowd) send(n int, caller string, cost Cost, work func(*Job) error) {
	for range n {
		c.jobs.Go(func() {
			job, err := c.Enter(c.t.Context(), caller, cost)
			if err == nil {
				err = work(job)
				job.Leave()
			}
			c.finish(caller, err)
		})
		synctest.Wait()
	}
}

// waited gives the time that one job waits to begin.
func (c *crowd) waited(caller string, cost Cost) time.Duration {
	began := time.Now()
	job, err := c.Enter(c.t.Context(), caller, cost)
	if err != nil {
		c.t.Fatal(err)
	}
	job.Leave()
	return time.Since(began)
}

func (c *crowd) want(results, counted map[string]int) {
	c.t.Helper()
	c.jobs.Wait()
	if !maps.Equal(c.results, results) || !maps.Equal(c.counted, counted) {
		c.t.Errorf("got %v and %v, want %v and %v", c.results, c.counted, results, counted)
	}
}

func workFor(d time.Duration) func(*Job) error {
	return func(*Job) error {
		time.Sleep(d)
		return nil
	}
}

func workInSteps(d time.Duration) func(*Job) error {
	return func(job *Job) error {
		for range d / timeSlice {
			time.Sleep(timeSlice)
			if err := job.Yield(context.Background()); err != nil {
				return err
			}
		}
		return nil
	}
}

// slowTransferFor gives a read or write that lasts so long, unless it is cut off.
func slowTransferFor(d time.Duration) (transfer func() error, cutOff func()) {
	cut := make(chan struct{})
	return func() error {
		select {
		case <-cut:
			return errors.New("cut off")
		case <-time.After(d):
			return nil
		}
	}, func() { close(cut) }
}

func TestAFloodIsRefusedAtOncePastItsShareAndLaterPastTheWait(t *testing.T) {
	withCrowd(t, func(_ *testing.T, c *crowd) {
		c.send(100, "flood", large, workFor(3*time.Second))
		c.want(map[string]int{"flood done": 4, "flood rate_limited": 36, "flood unavailable": 60}, map[string]int{OverShare: 36, Busy: 60})
	})
}

func TestANewcomerGoesAheadOfAFlood(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		c.send(9, "flood", large, workFor(time.Second))
		if waited := c.waited("ann", large); waited != time.Second {
			t.Errorf("waited %v, want only for the job that had begun", waited)
		}
	})
}

func TestAClassIsNotRefusedWhateverOthersSend(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		c.send(100, "school", large, workFor(time.Minute))
		for i := range 10 {
			c.send(SmallJobsPerCaller, fmt.Sprint("flood ", i), small, workFor(smallTime))
		}
		c.send(40, "school", small, workFor(5*time.Millisecond))
		c.jobs.Wait()
		if c.results["school done"] != 41 {
			t.Errorf("got %v, want 40 small jobs done and 1 large", c.results)
		}
	})
}

func TestALongJobGivesWayAndIsNotStarvedByNewcomers(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		c.send(1, "long", large, workInSteps(10*timeSlice))
		if waited := c.waited("ann", large); waited != timeSlice {
			t.Errorf("waited %v, want one time slice", waited)
		}
		c.send(2, "early", large, workFor(timeSlice))
		for i := range 300 { // they come as fast as the worker could serve them, so one is always waiting
			c.send(1, fmt.Sprint("visitor ", i), large, workFor(timeSlice))
			time.Sleep(timeSlice)
		}
		c.lock.Lock()
		defer c.lock.Unlock()
		if c.results["long done"] != 1 {
			t.Error("the long job has not finished")
		}
	})
}

func TestBackgroundWorkHasHalfTheTimeWhateverTheCrowd(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		for i := range 40 {
			c.send(1, fmt.Sprint(i), large, workFor(200*time.Millisecond))
		}
		job, began := c.Background(), time.Now()
		defer job.Leave()
		if err := errors.Join(job.Yield(t.Context()), workInSteps(time.Second)(job)); err != nil {
			t.Fatal(err)
		}
		if took := time.Since(began); took < 2*time.Second || took > 2200*time.Millisecond {
			t.Errorf("a second of work took %v", took)
		}
	})
}

func TestJobsThatGiveWayStillKeepWithinTheMemory(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		const size = 16 << 20
		var inAll, byFlood, mostInAll, mostByFlood int // the one worker takes them in turn
		work := func(caller string) func(*Job) error {
			own := 0
			if caller == "flood" {
				own = 1
			}
			return func(job *Job) error {
				inAll, byFlood = inAll+1, byFlood+own
				mostInAll, mostByFlood = max(mostInAll, inAll), max(mostByFlood, byFlood)
				defer func() { inAll, byFlood = inAll-1, byFlood-own }()
				return workInSteps(10 * timeSlice)(job)
			}
		}
		c.send(10, "flood", Cost{Memory: size}, work("flood"))
		for i := range 10 {
			c.send(1, fmt.Sprint(i), Cost{Memory: size}, work("other"))
		}
		c.send(1, "giant", Cost{Memory: 2 * totalMemory}, workFor(0))
		c.jobs.Wait()
		if mostInAll != totalMemory/size || mostByFlood != callerMemory/size || len(c.counted) > 0 {
			t.Errorf("%d at once, %d of one caller, refused %v", mostInAll, mostByFlood, c.counted)
		}
	})
}

func TestJobsThatProveLargeLeaveTheSmallLane(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		for i := range 4 {
			c.send(2, fmt.Sprint(i), Cost{Unsure: true}, workFor(time.Second))
		}
		time.Sleep(time.Second)
		synctest.Wait()
		c.send(1, "0", Cost{Unsure: true}, workFor(time.Second))
		if waited := c.waited("0", small); waited != 0 {
			t.Errorf("a small job waited %v", waited)
		}
	})
}

func TestSlowReadersKeepNoWorkerAndLoseTheirMemoryToOthers(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		download := func(size int) func(*Job) error {
			return func(job *Job) error {
				write, cutOff := slowTransferFor(time.Hour)
				return job.Send(size, write, cutOff)
			}
		}
		c.send(1, "phone", large, download(replyMemory/8))
		c.send(3, "slow", Cost{Memory: totalMemory}, download(replyMemory/4))
		if waited := c.waited("ann", Cost{Memory: totalMemory}); waited > 4*blockedWrite {
			t.Errorf("waited %v", waited)
		}
		time.Sleep(time.Minute)
		c.send(1, "ben", large, download(replyMemory/4))
		c.want(map[string]int{"phone done": 1, "ben done": 1, "slow done": 2, "slow internal": 1}, map[string]int{SlowClient: 1})
	})
}

func TestBodiesAreRefusedPastTheirMemoryUnlessASlowOneCanGo(t *testing.T) {
	withCrowd(t, func(_ *testing.T, c *crowd) {
		upload := func(caller string, takes time.Duration) {
			c.jobs.Go(func() {
				read, cutOff := slowTransferFor(takes)
				release, err := c.Receive(caller, callerBodyMemory, read, cutOff)
				if err == nil {
					time.Sleep(time.Minute)
					release()
				}
				c.finish(strings.TrimRight(caller, "0123456789"), err)
			})
			synctest.Wait()
		}
		for i := range bodyMemory/callerBodyMemory - 1 {
			upload(fmt.Sprint("all", i), 0)
		}
		upload("slow", time.Hour)
		upload("slow", time.Hour)
		upload("ann", 0)
		time.Sleep(slowTransfer)
		upload("ben", 0)
		c.want(map[string]int{"all done": 3, "slow rate_limited": 1, "ann unavailable": 1, "slow unavailable": 1, "ben done": 1},
			map[string]int{OverShare: 1, Busy: 1, SlowClient: 1})
	})
}

func TestACallerWhoHangsUpLeavesTheQueue(t *testing.T) {
	withCrowd(t, func(t *testing.T, c *crowd) {
		c.send(1, "ann", large, workFor(5*time.Second))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := c.Enter(ctx, "ben", large); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}
