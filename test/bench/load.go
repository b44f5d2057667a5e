package main

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// crowd is the clients of one server, each in the middle of a game or between two.
type crowd struct {
	clients []client
	playing []bool
	// games counts those that were played to their end.
	games atomic.Int64
}

// gather connects clients one by one. The crowd must be closed even if that fails.
func (c *crowd) gather(size int, connect func(i int) (client, error)) error {
	for i := range size {
		one, err := connect(i)
		if err != nil {
			return err
		}
		c.clients, c.playing = append(c.clients, one), append(c.playing, false)
	}
	return nil
}

func (c *crowd) close() {
	for _, one := range c.clients {
		_ = one.Close() // its figures are in
	}
}

// each runs every client's steps side by side, until each says that it is done or one fails.
func (c *crowd) each(ctx context.Context, step func(i int) (done bool, err error)) error {
	group, running := errgroup.WithContext(ctx)
	for i := range c.clients {
		group.Go(func() (err error) {
			for done := false; !done && err == nil; {
				select {
				case <-running.Done():
					return running.Err()
				default:
					done, err = step(i)
				}
			}
			return err
		})
	}
	return group.Wait()
}

func (c *crowd) seat(i int) error {
	if c.playing[i] {
		return nil
	}
	c.playing[i] = true
	return c.clients[i].begin()
}

func (c *crowd) move(i int) error {
	over, err := c.clients[i].move()
	if over {
		c.playing[i] = false
		c.games.Add(1)
	}
	return err
}

// play makes moves for a time and gives their latencies, sorted. With a rate of 0
// each client moves as soon as it can. Otherwise every move has its appointed
// time and is timed from then, so a stall counts against all the moves that it delays.
func (c *crowd) play(ctx context.Context, length time.Duration, rate int) (latencies, error) {
	began, taken := time.Now(), make([]latencies, len(c.clients))
	err := c.each(ctx, func(i int) (bool, error) {
		if err := c.seat(i); err != nil {
			return false, err
		}
		due := time.Since(began)
		if rate > 0 {
			due = time.Duration(len(taken[i])*len(c.clients)+i) * time.Second / time.Duration(rate)
		}
		if due >= length && len(taken[i]) > 0 {
			return true, nil
		}
		time.Sleep(due - time.Since(began))
		err := c.move(i)
		taken[i] = append(taken[i], time.Since(began)-due)
		return false, err
	})
	all := slices.Concat(taken...)
	slices.Sort(all)
	return all, err
}

// finish plays until this many games are over and none is left half played.
func (c *crowd) finish(ctx context.Context, games int) error {
	return c.each(ctx, func(i int) (bool, error) {
		if !c.playing[i] && c.games.Load() >= int64(games) {
			return true, nil
		}
		if err := c.seat(i); err != nil {
			return false, err
		}
		return false, c.move(i)
	})
}

type latencies []time.Duration

// ms gives a quantile of sorted latencies in milliseconds.
func (l latencies) ms(quantile float64) float64 {
	return l[min(len(l)-1, int(quantile*float64(len(l))))].Seconds() * 1000
}

// probe is a request to time. Its prepare, if any, is not timed.
type probe struct{ prepare, request func() error }

// alternate takes two probes in turn, so that the machine's noise falls on both, and gives their medians in milliseconds.
func alternate(ctx context.Context, length time.Duration, probes [2]probe) (medians [2]float64, err error) {
	var taken [2]latencies
	for end := time.Now().Add(length); len(taken[1]) == 0 || time.Now().Before(end); {
		for i, p := range probes {
			if p.prepare != nil {
				err = p.prepare()
			}
			began := time.Now()
			if err := errors.Join(err, p.request(), ctx.Err()); err != nil {
				return medians, err
			}
			taken[i] = append(taken[i], time.Since(began))
		}
	}
	for i := range taken {
		slices.Sort(taken[i])
		medians[i] = taken[i].ms(0.5)
	}
	return medians, nil
}
