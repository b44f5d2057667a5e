package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pig/api"
)

// record is a game and its events as a client saw them.
type record struct {
	Game   *api.Game   `json:"game"`
	Events []api.Event `json:"events"`
}

// read adds what a URL or a file holds.
func (r *record) read(ctx context.Context, source string) error {
	if strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://") {
		return r.download(ctx, source)
	}
	file := os.Stdin
	if source != "-" {
		opened, err := os.Open(source)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		file = opened
	}
	// PowerShell saves as UTF-16, and some editors add a byte order mark.
	decoder := json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for documents := 0; ; documents++ {
		var document json.RawMessage
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) && documents > 0 {
			return nil
		}
		if err == nil {
			err = r.add(document)
		}
		if err != nil {
			return fmt.Errorf("%s is not the JSON of a game or its events: %w", source, err)
		}
	}
}

// add takes any of the shapes in which the API gives games and events, and the two put together.
func (r *record) add(document json.RawMessage) error {
	var events []api.Event
	if document[0] == '[' {
		err := json.Unmarshal(document, &events)
		r.Events = append(r.Events, events...)
		return err
	}
	var parts struct {
		Game, Events, Items json.RawMessage
		ID, Type            string
	}
	if err := json.Unmarshal(document, &parts); err != nil {
		return err
	}
	var errs []error
	switch {
	case parts.ID != "":
		r.Game = new(api.Game)
		errs = append(errs, json.Unmarshal(document, r.Game))
	case parts.Type != "":
		return r.add(json.RawMessage("[" + string(document) + "]"))
	case parts.Game == nil && parts.Events == nil && parts.Items == nil:
		return errors.New("it has no game, events or items")
	}
	for _, part := range []json.RawMessage{parts.Game, parts.Events, parts.Items} {
		if part != nil {
			errs = append(errs, r.add(part))
		}
	}
	return errors.Join(errs...)
}

// download takes a game's URL in the API, or a link to it in the table.
func (r *record) download(ctx context.Context, link string) error {
	address, err := url.Parse(link)
	if err != nil {
		return err
	}
	if steps := strings.Split(address.Fragment, "/"); len(steps) >= 3 {
		address = address.JoinPath("v1", "games", steps[2])
	}
	address.Fragment, address.RawQuery = "", ""
	game := strings.TrimSuffix(address.String(), "/")
	if err := fetch(ctx, game, &r.Game); err != nil {
		return err
	}
	if r.Game == nil || r.Game.ID == "" {
		return fmt.Errorf("%s is not a game's URL, which ends in /v1/games/ and its id", link)
	}
	for len(r.Events) < r.Game.Version {
		var page api.EventPage
		if err := fetch(ctx, fmt.Sprintf("%s/events?after=%d", game, len(r.Events)), &page); err != nil || len(page.Items) == 0 {
			return err
		}
		r.Events = append(r.Events, page.Items...)
	}
	r.Events = r.Events[:r.Game.Version] // a rematch may have been offered meanwhile
	return nil
}

// fetch reads a JSON reply of the API, and turns a problem into an error.
func fetch(ctx context.Context, address string, into any) error {
	const longest = 64 << 20
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	reply, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = reply.Body.Close() }()
	body := json.NewDecoder(io.LimitReader(reply.Body, longest))
	if reply.StatusCode != http.StatusOK {
		var problem api.Problem
		_ = body.Decode(&problem) // the status alone will do
		return fmt.Errorf("%s answered %s. %s", address, reply.Status, problem.Detail)
	}
	if err := body.Decode(into); err != nil {
		return fmt.Errorf("%s did not answer with the API's JSON: %w", address, err)
	}
	return nil
}
