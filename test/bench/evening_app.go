package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
)

// app is a guest of the service: an account that seeks its games, and hears of them in its feed.
type app struct {
	caller
	ctx   context.Context
	proxy *proxy
	seek  string
	// myTurn is what an event's turn has when this account is to move.
	myTurn []byte

	game    string
	withBot bool
	version int
	// events has those of the game.
	events *stream
}

func (a *app) signUp() error {
	player, err := a.proxy.post(a.caller, "/v1/players", `{"name":"Guest"}`, http.StatusCreated)
	a.token, a.myTurn = textAfter(player, `"token":"`), []byte(textAfter(player, `"id":"`))
	return err
}

func (a *app) open(path string) (*stream, error) {
	return openStream(a.ctx, a.proxy.anyAddr(), a.caller, path)
}

func (a *app) startSeeking() error {
	_, err := a.proxy.post(a.caller, "/v1/seeks", a.seek, http.StatusCreated)
	return err
}

// isNewGame reports whether a message is the feed's item for a game in play, other than the last.
func isNewGame(message []byte, last string) bool {
	return bytes.Contains(message, []byte(`"status":"playing"`)) && textAfter(message, `"game_id":"`) != last
}

func (a *app) enter(item []byte) {
	a.game, a.withBot = textAfter(item, `"game_id":"`), bytes.Contains(item, []byte(`"kind":"bot"`))
}

func (a *app) send(action string) error {
	want := http.StatusOK
	if a.wantsShortReplies {
		want = http.StatusNoContent
	}
	_, err := a.proxy.post(a.caller, "/v1/games/"+a.game+"/"+action, fmt.Sprintf(`{"expected_version":%d}`, a.version), want)
	return err
}

// screenOf reads a message that has an event or a whole game. It is worth showing if it ends a move other than a bot's.
func (a *app) screenOf(message []byte) (_ screen, isShown bool) {
	if bytes.Contains(message, []byte(`"game_finished"`)) {
		return screen{over: true}, true
	}
	a.version = numberAfter(message, `"version":`)
	_, turn, endsAMove := bytes.Cut(message, []byte(`"turn":{`))
	myTurn := bytes.Contains(turn, a.myTurn)
	return screen{myTurn: myTurn, total: numberAfter(turn, `"total":`)}, endsAMove && (myTurn || !a.withBot)
}

// oneStreamApp has its feed and its games' events on one connection, and takes short replies.
type oneStreamApp struct{ *app }

func (a *app) withOneStream() (_ guest, err error) {
	a.wantsShortReplies = true
	a.events, err = a.open("/v1/players/me/stream?events=true")
	return oneStreamApp{a}, err
}

func (a oneStreamApp) sit() (string, screen, error) {
	if err := a.startSeeking(); err != nil {
		return "", screen{}, err
	}
	for {
		message, err := a.events.next()
		if err != nil {
			return "", screen{}, err
		}
		if !isNewGame(message, a.game) {
			continue
		}
		a.enter(message)
		first, isShown := a.screenOf(message)
		if !isShown {
			first, err = a.await()
		}
		return a.game, first, err
	}
}

func (a oneStreamApp) await() (screen, error) {
	for {
		message, err := a.events.next()
		if err != nil {
			return screen{}, err
		}
		if !bytes.Contains(message, []byte(`"event":{`)) {
			continue // an item of the feed, which says nothing that the events did not
		}
		if version := numberAfter(message, `"version":`); version != a.version+1 {
			return screen{}, fmt.Errorf("event %d came after %d", version, a.version)
		}
		if seen, isShown := a.screenOf(message); isShown {
			return seen, nil
		}
	}
}

// twoStreamApp opens a second stream for each game, and takes whole replies.
type twoStreamApp struct {
	*app
	// found has the feed's item for each new game. It is closed when the feed fails, with feedErr.
	found   chan []byte
	feedErr error
}

func (a *app) withTwoStreams() (guest, error) {
	feed, err := a.open("/v1/players/me/stream")
	if err != nil {
		return nil, err
	}
	g := &twoStreamApp{app: a, found: make(chan []byte, 1)}
	go g.readFeed(feed)
	return g, nil
}

func (a *twoStreamApp) readFeed(feed *stream) {
	defer close(a.found)
	for last := ""; ; {
		item, err := feed.next()
		if err != nil {
			a.feedErr = err
			return
		}
		if isNewGame(item, last) {
			last = textAfter(item, `"game_id":"`)
			a.found <- bytes.Clone(item)
		}
	}
}

func (a *twoStreamApp) sit() (string, screen, error) {
	err := a.startSeeking()
	if err != nil {
		return "", screen{}, err
	}
	item, ok := <-a.found
	if !ok {
		return "", screen{}, errors.Join(errors.New("the feed ended"), a.feedErr)
	}
	a.enter(item)
	a.events, err = a.open("/v1/games/" + a.game + "/stream")
	if err != nil {
		return "", screen{}, err
	}
	first, err := a.await()
	return a.game, first, err
}

func (a *twoStreamApp) await() (screen, error) {
	for {
		event, err := a.events.next()
		if err != nil {
			return screen{}, err
		}
		seen, isShown := a.screenOf(event)
		if seen.over {
			return seen, a.events.close()
		}
		if isShown {
			return seen, nil
		}
	}
}
