package pigtest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"example.com/pig/api"
)

// Client is one caller of the API. Every reply that it gets is checked against the contract.
type Client struct {
	// API is the generated client, with this caller's token.
	API *api.ClientWithResponses
	// ID and Token are empty for a caller without an account.
	ID, Token string
	URL       string

	t    testing.TB
	http *http.Client
}

// NewClient gives a caller with this bearer token, or with none.
func NewClient(t testing.TB, url, token string) *Client {
	t.Helper()
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	t.Cleanup(transport.CloseIdleConnections)
	c := &Client{Token: token, URL: url, t: t, http: &http.Client{Transport: Checked(t, transport)}}
	var err error
	c.API, err = api.NewClientWithResponses(url, api.WithHTTPClient(c.http),
		api.WithRequestEditorFn(func(_ context.Context, request *http.Request) error {
			c.authorize(request)
			return nil
		}))
	Check(t, err)
	return c
}

// NewPlayer makes an account and gives its caller.
func NewPlayer(t testing.TB, url, name string) *Client {
	t.Helper()
	c := NewClient(t, url, "")
	reply, err := c.API.CreatePlayerWithResponse(t.Context(), api.NameRequest{Name: name})
	Check(t, err)
	if reply.JSON201 == nil {
		t.Fatalf("could not make the player %q: %s", name, reply.Body)
	}
	c.ID, c.Token = reply.JSON201.ID, reply.JSON201.Token
	return c
}

// At gives the same caller at another address.
func (c *Client) At(url string) *Client {
	other := NewClient(c.t, url, c.Token)
	other.ID = c.ID
	return other
}

// Through is [Client.At] for an address that needs a transport of its own, as one with a private certificate does.
func (c *Client) Through(url string, transport http.RoundTripper) *Client {
	other := c.At(url)
	other.http.Transport = Checked(c.t, transport)
	return other
}

func (c *Client) authorize(request *http.Request) {
	if c.Token != "" && request.Header.Get("Authorization") == "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
}

func (c *Client) send(method, path, body string, headers []string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	c.authorize(request)
	return c.http.Do(request)
}

// Try sends a request as it is written. Headers are names and values in turn.
func (c *Client) Try(method, path, body string, headers ...string) (Reply, error) {
	reply, err := c.send(method, path, body, headers)
	if err != nil {
		return Reply{t: c.t}, err
	}
	defer func() { _ = reply.Body.Close() }()
	data, err := io.ReadAll(reply.Body)
	return Reply{Status: reply.StatusCode, Header: reply.Header, Body: data, t: c.t, request: method + " " + path + " " + body}, err
}

// Do is [Client.Try] for a request that must get a reply. Any goroutine may call it.
func (c *Client) Do(method, path, body string, headers ...string) Reply {
	c.t.Helper()
	reply, err := c.Try(method, path, body, headers...)
	if err != nil {
		c.t.Error(err)
	}
	return reply
}

// Get sends a GET.
func (c *Client) Get(path string, headers ...string) Reply {
	c.t.Helper()
	return c.Do(http.MethodGet, path, "", headers...)
}

// GetUnchecked sends a GET whose reply cannot be checked against the contract as it is, such as a compressed one.
func (c *Client) GetUnchecked(path string, headers ...string) Reply {
	c.t.Helper()
	unchecked := *c
	unchecked.http = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	return unchecked.Get(path, headers...)
}

// Post sends a POST.
func (c *Client) Post(path, body string, headers ...string) Reply {
	c.t.Helper()
	return c.Do(http.MethodPost, path, body, headers...)
}

// Launch creates a game.
func (c *Client) Launch(body string) api.Game {
	c.t.Helper()
	return c.Post("/v1/games", body).Want(http.StatusCreated).Game()
}

// Game reads a game.
func (c *Client) Game(id string) api.Game {
	c.t.Helper()
	return c.Get("/v1/games/" + id).Game()
}

// Play posts to one of a game's routes, such as roll.
func (c *Client) Play(id, action, body string, headers ...string) Reply {
	c.t.Helper()
	return c.Post("/v1/games/"+id+"/"+action, body, headers...)
}

// Log reads all of a game's events.
func (c *Client) Log(id string) []api.Event {
	c.t.Helper()
	var events []api.Event
	for cursor := new("0"); cursor != nil; {
		page := Read[api.EventPage](c.Get("/v1/games/" + id + "/events?cursor=" + *cursor))
		events, cursor = append(events, page.Items...), page.NextCursor
	}
	return events
}

// Reply is a reply that has been read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	t       testing.TB
	request string
}

// Want fails the test unless the reply has this status.
func (r Reply) Want(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%.300s: got %d, want %d: %.1000s", r.request, r.Status, status, r.Body)
	}
	return r
}

// Read decodes a reply that must be a success.
func Read[T any](r Reply) (value T) {
	r.t.Helper()
	if r.Status/100 != 2 {
		r.Want(http.StatusOK)
	}
	Check(r.t, json.NewDecoder(bytes.NewReader(r.Body)).Decode(&value))
	return value
}

// Game decodes a game.
func (r Reply) Game() api.Game {
	r.t.Helper()
	return Read[api.Game](r)
}

// Move decodes the reply to a move.
func (r Reply) Move() api.MoveResult {
	r.t.Helper()
	return Read[api.MoveResult](r)
}

// Problem decodes a refusal. It is the zero Problem for any other reply.
func (r Reply) Problem() (problem api.Problem) {
	if r.Header.Get("Content-Type") == "application/problem+json" {
		_ = json.Unmarshal(r.Body, &problem) // the transport has checked it
	}
	return problem
}

// Refused fails the test unless the reply is a problem with this status and code.
func (r Reply) Refused(status int, code string) api.Problem {
	r.t.Helper()
	problem := r.Want(status).Problem()
	if problem.Code != code || problem.Status != status || problem.Detail == "" {
		r.t.Fatalf("%.300s: want a problem with the code %s, got %s", r.request, code, r.Body)
	}
	return problem
}
