package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// growth is how much larger the large side of each scale target is.
const growth = 10

func (b *bench) addPair(row string, pair [2]float64) {
	b.results.add(row, small, pair[0])
	b.results.add(row, large, pair[1])
}

// stored compares the service on a database of many games and on one of ten times as many.
func (b *bench) stored(ctx context.Context, _ string) error {
	var (
		servers         [2]*server
		hosts, regulars [2]*host
		files, tokens   [2]string
		err             error
	)
	// Both are filled first: that takes longer than a connection may lie idle.
	for i, games := range []int{b.games, b.games * growth} {
		if files[i], tokens[i], err = b.workingCopy(ctx, games); err != nil {
			return err
		}
	}
	for i, file := range files {
		// The games left in play must stay so, however long the database has been kept.
		if servers[i], err = b.serve(ctx, file, "PIG_IDLE_AFTER=0"); err != nil {
			return err
		}
		defer servers[i].stop()
		for _, h := range []**host{&hosts[i], &regulars[i]} {
			if *h, err = newHost(ctx, servers[i].addr, b.key); err != nil {
				return err
			}
			defer func() { _ = (*h).Close() }()
		}
		regulars[i].token = tokens[i]
	}
	b.addPair(storedStart, [2]float64{servers[0].ready.Seconds() * 1000, servers[1].ready.Seconds() * 1000})

	// A page that came back empty would be quick for the wrong reason.
	page := func(path, mark string) (probes [2]probe) {
		for i, regular := range regulars {
			probes[i].request = func() error {
				err := regular.get(path, "", http.StatusOK)
				if err == nil && !strings.Contains(string(regular.body), mark) {
					err = fmt.Errorf("%s has no %s", path, mark)
				}
				return err
			}
		}
		return probes
	}
	for row, probes := range map[string][2]probe{
		storedMove:   {moves(hosts[0], 0, math.MaxInt), moves(hosts[1], 0, math.MaxInt)},
		storedPage:   page(fmt.Sprint("/v1/games?my_turn=true&limit=", pageSize), `"next_cursor"`),
		storedBoard:  page(fmt.Sprint("/v1/leaderboard?limit=", pageSize), `"rating"`),
		storedScrape: page("/metrics", "pig_games{"),
	} {
		medians, err := alternate(ctx, b.length/3, probes)
		if err != nil {
			return err
		}
		b.addPair(row, medians)
	}
	return nil
}

// workingCopy keeps a run's own games out of the filled database.
func (b *bench) workingCopy(ctx context.Context, games int) (file, token string, err error) {
	filled, token, err := b.filled(ctx, games)
	if err != nil {
		return "", "", err
	}
	file = filepath.Join(b.folder, "copy-of-"+filepath.Base(filled))
	if _, err = os.Stat(file); err != nil {
		err = copyFile(filled, file)
	}
	return file, token, err
}

// moves probes a host's moves between two events of a game, and starts another game when it must.
func moves(h *host, from, to int) probe {
	over := true
	request := func() (err error) {
		over, err = h.move()
		return err
	}
	return probe{request: request, prepare: func() (err error) {
		if over || h.version >= to {
			over, err = false, h.begin()
		}
		for err == nil && h.version < from {
			err = request()
		}
		return err
	}}
}

// long compares moves early and late in a game. Nobody ever holds, so it does not end.
func (b *bench) long(ctx context.Context, _ string) error {
	const early = 10
	service, err := b.serve(ctx, b.newFile())
	if err != nil {
		return err
	}
	defer service.stop()
	var probes [2]probe
	for i, span := range [][2]int{{early, 2 * early}, {b.games / growth, math.MaxInt}} {
		h, err := newHost(ctx, service.addr, b.key)
		if err != nil {
			return err
		}
		defer func() { _ = h.Close() }()
		h.fresh = policy{target: 10_000, holdAt: math.MaxInt}
		probes[i] = moves(h, span[0], span[1])
	}
	if err := probes[1].prepare(); err != nil {
		return err
	}
	medians, err := alternate(ctx, b.length/3, probes)
	b.addPair(longMove, medians)
	return err
}

// memory has one process play many games, each to the first points banked.
func (b *bench) memory(ctx context.Context, row string) error {
	s := &setup{row: row}
	defer s.close()
	if err := b.instances(ctx, s, 1, b.newFile(), b.key, func(h *host) client {
		h.fresh.target = 1
		return h
	}); err != nil {
		return err
	}
	var peaks [2]float64
	for i, games := range []int{b.games / growth, b.games} {
		played := s.crowd.finish(ctx, games)
		peak, err := s.servers[0].peakMiB()
		if err := errors.Join(played, err); err != nil {
			return err
		}
		peaks[i] = peak
	}
	b.addPair(finishedMemory, peaks)
	return nil
}
