package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gorilla/websocket"

	"example.com/pig/internal/pigtest"
)

func (b *bench) startPeer(ctx context.Context) (*server, error) {
	folder, addr := filepath.Join(b.root, "test", "bench", "peer"), pigtest.FreeAddr()
	if err := installPeer(ctx, folder); err != nil {
		return nil, err
	}
	return b.start(ctx, addr, listening, []string{"NODE_ENV=production"}, "node", filepath.Join(folder, "server.js"), addr)
}

// installPeer fetches the peer's packages, the first time.
func installPeer(ctx context.Context, folder string) error {
	if _, err := os.Stat(filepath.Join(folder, "node_modules", "boardgame.io")); err == nil {
		return nil
	}
	install := exec.CommandContext(ctx, "npm", "ci", "--no-audit", "--no-fund")
	install.Dir = folder
	_, err := output(install)
	return err
}

// peerClient plays boardgame.io over its Socket.IO protocol. Like a [host], it
// has both seats on one connection, so the peer sends each update only once.
type peerClient struct {
	*websocket.Conn
	in  bytes.Buffer
	out []byte

	policy      policy
	match       string
	seat, state int
}

func newPeerClient(ctx context.Context, addr string) (*peerClient, error) {
	socket, _, err := websocket.DefaultDialer.DialContext(ctx, "ws://"+addr+"/socket.io/?EIO=4&transport=websocket", nil) //nolint:bodyclose // the socket is the body
	if err != nil {
		return nil, err
	}
	p := &peerClient{Conn: socket}
	if err = p.await("0{"); err == nil {
		err = p.ask("40/pig,", "40/pig,")
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// begin syncs to a match that does not exist, which makes it. That is cheaper than the lobby's three requests.
func (p *peerClient) begin() error {
	p.policy, p.match, p.seat, p.state = policy{target: usualTarget, holdAt: usualHoldAt}, randomKeys(), 0, 0
	return p.ask(`42/pig,["sync"`, `42/pig,["sync","%s",null,null,2]`, p.match)
}

const (
	// peerMove takes the action, the seat, the state's id and the match. The answer begins with peerUpdate.
	peerMove   = `42/pig,["update",{"type":"MAKE_MOVE","payload":{"type":"%s","args":[],"playerID":"%d"}},%d,"%s","%[2]d"]`
	peerUpdate = `42/pig,["update"`
)

func (p *peerClient) move() (bool, error) {
	if err := p.ask(peerUpdate, peerMove, p.policy.action(), p.seat, p.state, p.match); err != nil {
		return false, err
	}
	// The state comes first. The log after it has state ids too.
	reply := p.in.Bytes()
	_, id, _ := bytes.Cut(reply, []byte(`"_stateID":`))
	if p.state++; leadingNumber(id) != p.state {
		return false, fmt.Errorf("the peer did not take move %d: %.300s", p.state, reply)
	}
	p.seat = leadingNumber([]byte(textAfter(reply, `"currentPlayer":"`)))
	_, face, _ := bytes.Cut(reply, []byte(`"face":`))
	return p.policy.played(leadingNumber(face), bytes.Contains(reply, []byte(`"gameover"`)))
}

func (p *peerClient) tell(format string, args ...any) error {
	p.out = fmt.Appendf(p.out[:0], format, args...)
	return p.WriteMessage(websocket.TextMessage, p.out)
}

func (p *peerClient) ask(answer, format string, args ...any) error {
	if err := p.tell(format, args...); err != nil {
		return err
	}
	return p.await(answer)
}

// await reads until a message with this start, and answers pings meanwhile.
func (p *peerClient) await(start string) error {
	const ping, pong = "2", "3"
	if err := p.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	for {
		_, message, err := p.NextReader()
		if p.in.Reset(); err == nil {
			_, err = p.in.ReadFrom(message)
		}
		if err == nil && bytes.Equal(p.in.Bytes(), []byte(ping)) {
			err = p.WriteMessage(websocket.TextMessage, []byte(pong))
		}
		if err != nil || bytes.HasPrefix(p.in.Bytes(), []byte(start)) {
			return err
		}
	}
}
