package noisy

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// The bystanders have a process of their own, or their times would include the wait for the floods' goroutines.
// It is this test binary, with the service's URL in this variable.
const bystandAt = "NOISY_BYSTAND_AT"

// felt is how long a bystander waited for each of its moves, and then for each turn of its bot to begin.
type felt struct{ Moves, BotTurns []time.Duration }

// startBystanders returns once they are playing. Any refusal that they get fails the run.
func startBystanders(b *testing.B, url string) (stop func() felt) {
	self, err := os.Executable()
	pigtest.Check(b, err)
	command := exec.CommandContext(b.Context(), self)
	var failure bytes.Buffer
	command.Env, command.Stderr = append(os.Environ(), bystandAt+"="+url), &failure
	input, err := command.StdinPipe()
	pigtest.Check(b, err)
	pipe, err := command.StdoutPipe()
	pigtest.Check(b, err)
	pigtest.Check(b, command.Start())
	output := bufio.NewReader(pipe)
	_, _ = output.ReadString('\n') // a failure shows when they are stopped

	return func() (all felt) {
		pigtest.Check(b, input.Close())
		decodeErr := json.NewDecoder(output).Decode(&all)
		if err := command.Wait(); err != nil {
			b.Fatalf("a bystander failed: %v: %s", err, &failure)
		}
		pigtest.Check(b, decodeErr)
		return all
	}
}

// bystand plays until its input ends. There are several players, since one makes too few moves for a 99th percentile.
func bystand(url string) error {
	done := make(chan struct{})
	var playing errgroup.Group
	players := make([]bystander, 4)
	for i := range players {
		p := &players[i]
		p.url = url
		var account struct{ Token string }
		if _, err := p.call("POST", "/v1/players", `{"name":"Bystander"}`, &account); err != nil {
			return err
		}
		p.token = account.Token
		playing.Go(func() error { return p.play(done) })
	}
	fmt.Println("playing")
	_, _ = io.Copy(io.Discard, os.Stdin)
	close(done)
	if err := playing.Wait(); err != nil {
		return err
	}
	var all felt
	for i := range players {
		p := &players[i]
		all.Moves, all.BotTurns = append(all.Moves, p.Moves...), append(all.BotTurns, p.BotTurns...)
	}
	return json.NewEncoder(os.Stdout).Encode(all)
}

// bystander plays against a bot, about as fast as its token's rate allows.
type bystander struct {
	felt
	url, token string
	connection http.Transport
	game       api.Game
}

func (p *bystander) play(done <-chan struct{}) error {
	pace := time.NewTicker(40 * time.Millisecond)
	defer pace.Stop()
	for {
		if err := p.step(); err != nil {
			return err
		}
		select {
		case <-done:
			return nil
		case <-pace.C:
		}
	}
}

func (p *bystander) step() (err error) {
	const againstBot = `{"rules":{"target":10000},"first_seat":0,"seats":[{"kind":"me"},{"kind":"bot","strategy":"hold_at_20"}]}`
	var game api.Game
	switch {
	case p.game.Turn == nil:
		_, err = p.call("POST", "/v1/games", againstBot, &game)
	case p.game.Turn.Seat == 1:
		_, err = p.call("GET", "/v1/games/"+p.game.ID, "", &game)
	case p.game.Turn.Total < 20:
		game, err = p.move("roll")
	default:
		game, err = p.move("hold")
	}
	p.game = game
	return err
}

func (p *bystander) move(action string) (api.Game, error) {
	var result api.MoveResult
	took, err := p.call("POST", "/v1/games/"+p.game.ID+"/"+action, "", &result)
	p.Moves = append(p.Moves, took)
	game := result.Game
	if err != nil || game.Turn == nil || game.Turn.Seat == 0 {
		return game, err
	}
	took, err = p.call("GET", fmt.Sprintf("/v1/games/%s/events?after=%d&wait=20", game.ID, game.Version), "", new(any))
	p.BotTurns = append(p.BotTurns, took)
	return game, err
}

func (p *bystander) call(method, path, body string, into any) (took time.Duration, err error) {
	request, err := http.NewRequestWithContext(context.Background(), method, p.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	if p.token != "" {
		request.Header.Set("Authorization", "Bearer "+p.token)
	}
	began := time.Now()
	response, err := p.connection.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	took = time.Since(began)
	if err != nil {
		return 0, err
	}
	if response.StatusCode/100 != 2 {
		return 0, fmt.Errorf("%s %s got %s: %s", method, path, response.Status, data)
	}
	return took, json.Unmarshal(data, into)
}
