package main

import (
	"context"
	"fmt"
	"net/http"

	"example.com/pig/internal/pigtest"
)

// floorEvening plays an evening at the floor, whose games are endless and whose players take turns at each move.
func (b *bench) floorEvening(ctx context.Context, row string) error {
	binary, err := b.build(ctx, "test/bench/floor")
	if err != nil {
		return err
	}
	addr := pigtest.FreeAddr()
	floor, err := b.start(ctx, addr, listening, nil, binary, "-addr", addr, "-database", b.newFile())
	if err != nil {
		return err
	}
	defer floor.stop()
	proxy, err := newProxy(ctx, addr)
	defer proxy.close()
	if err != nil {
		return err
	}
	admit := func(ctx context.Context, table int) (guests []guest, err error) {
		for seat := range 2 {
			g := &floorGuest{proxy: proxy, path: fmt.Sprint("/tables/", table), seat: seat}
			g.moves, err = openStream(ctx, addr, caller{}, g.path)
			if err != nil {
				return nil, err
			}
			guests = append(guests, g)
		}
		return guests, nil
	}
	return b.crowdOut(ctx, row, venue{setup: &setup{servers: []*server{floor}}, admit: admit, socketsAGame: 2}, nil)
}

type floorGuest struct {
	proxy         *proxy
	path          string
	moves         *stream
	seat, version int
}

func (g *floorGuest) sit() (string, screen, error) { return g.path, screen{myTurn: g.seat == 0}, nil }

func (g *floorGuest) send(string) error {
	_, err := g.proxy.post(caller{}, g.path, fmt.Sprintf(`{"expected_version":%d}`, g.version), http.StatusNoContent)
	return err
}

func (g *floorGuest) await() (screen, error) {
	move, err := g.moves.next()
	g.version = numberAfter(move, `"version":`)
	return screen{myTurn: g.version%2 == g.seat}, err
}
