package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// setup is what one row of the main table runs against.
type setup struct {
	row     string
	servers []*server
	crowd   crowd
	// postgres is the process id of the database server, or 0.
	postgres int
	// pprof is where the first server gives profiles, if one is wanted.
	pprof string
}

func (s *setup) close() {
	s.crowd.close()
	for _, one := range s.servers {
		one.stop()
	}
}

// cpu gives the seconds that each part has used so far, by column.
func (s *setup) cpu() (map[string]float64, error) {
	var pids []int
	for _, one := range s.servers {
		pids = append(pids, one.pid())
	}
	used := map[string]float64{}
	var errs [3]error
	used[serverCPU], errs[0] = cpuSeconds(false, pids...)
	used[clientCPU], errs[1] = cpuSeconds(false, os.Getpid())
	if s.postgres != 0 {
		used[postgresCPU], errs[2] = cpuSeconds(true, s.postgres)
	}
	return used, errors.Join(errs[:]...)
}

// peakMiB adds up the servers' peaks.
func (s *setup) peakMiB() (sum float64, err error) {
	for _, one := range s.servers {
		peak, err := one.peakMiB()
		if err != nil {
			return 0, err
		}
		sum += peak
	}
	return sum, nil
}

// measure warms a set-up, runs it flat out and then at the fixed rate.
func (b *bench) measure(ctx context.Context, s *setup) error {
	// On one thread the clients cost less, since none spins for work.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, err := s.crowd.play(ctx, b.length/3, 0); err != nil {
		return err
	}
	var profile errgroup.Group
	if s.pprof != "" {
		profile.Go(func() error { return saveProfile(ctx, s.pprof, b.length, filepath.Join(b.profiles, s.row+".prof")) })
	}
	if err := errors.Join(b.flatOut(ctx, s), profile.Wait()); err != nil {
		return err
	}
	memory, err := s.peakMiB()
	if err != nil {
		return err
	}
	b.results.add(s.row, peakMemory, memory)
	if b.rate == 0 {
		return nil
	}
	paced, err := s.crowd.play(ctx, b.length/2, b.rate)
	if err != nil {
		return err
	}
	b.results.add(s.row, pacedP50, paced.ms(0.5))
	b.results.add(s.row, pacedP99, paced.ms(0.99))
	return nil
}

func (b *bench) flatOut(ctx context.Context, s *setup) error {
	before, err := s.cpu()
	if err != nil {
		return err
	}
	began := time.Now()
	moves, err := s.crowd.play(ctx, b.length, 0)
	if err != nil {
		return err
	}
	b.results.add(s.row, perSecond, float64(len(moves))/time.Since(began).Seconds())
	b.results.add(s.row, p50, moves.ms(0.5))
	b.results.add(s.row, p99, moves.ms(0.99))
	after, err := s.cpu()
	for column := range after {
		b.results.add(s.row, column, (after[column]-before[column])*1e6/float64(len(moves)))
	}
	return err
}
