package main

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
)

// peerEvening gives the peer two connected clients a game. It has no accounts, seeks, feeds, clocks, bots or webhooks.
func (b *bench) peerEvening(ctx context.Context, row string) error {
	peer, err := b.startPeer(ctx)
	if err != nil {
		return err
	}
	defer peer.stop()
	admit := func(ctx context.Context, game int) (guests []guest, err error) {
		made := make(chan struct{}, 1)
		for seat := range 2 {
			client, err := newPeerClient(ctx, peer.addr)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, func() { _ = client.Close() })
			client.seat = seat
			guests = append(guests, &peerGuest{peerClient: client, ctx: ctx, table: game, made: made})
		}
		return guests, nil
	}
	return b.crowdOut(ctx, row, venue{setup: &setup{servers: []*server{peer}}, admit: admit, socketsAGame: 2}, nil)
}

// peerGuest keeps one seat at one table, match after match.
type peerGuest struct {
	*peerClient
	ctx            context.Context
	table, matches int
	// made is how the first seat tells the second that their next match exists.
	made chan struct{}
}

func (g *peerGuest) sit() (string, screen, error) {
	g.matches++
	g.match = fmt.Sprint(g.table, "-", g.matches)
	if g.seat == 1 {
		select {
		case <-g.made:
		case <-g.ctx.Done():
			return "", screen{}, g.ctx.Err()
		}
	}
	err := g.ask(`42/pig,["sync"`, `42/pig,["sync","%s","%d",null,2]`, g.match, g.seat)
	if g.seat == 0 && err == nil {
		g.made <- struct{}{}
	}
	return g.match, g.screen(), err
}

func (g *peerGuest) send(action string) error {
	return g.tell(peerMove, action, g.seat, g.state, g.match)
}

func (g *peerGuest) await() (screen, error) {
	err := g.peerClient.await(peerUpdate)
	return g.screen(), err
}

// screen reads the state, which comes first in a message.
func (g *peerGuest) screen() screen {
	message := g.in.Bytes()
	_, id, _ := bytes.Cut(message, []byte(`"_stateID":`))
	_, total, _ := bytes.Cut(message, []byte(`"total":`))
	g.state = leadingNumber(id)
	return screen{
		myTurn: textAfter(message, `"currentPlayer":"`) == strconv.Itoa(g.seat),
		over:   bytes.Contains(message, []byte(`"gameover"`)),
		total:  leadingNumber(total),
	}
}
