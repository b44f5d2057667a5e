package test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// stream follows a game as a browser does, until it is told 204.
func (all *phones) stream(id string, saw func(api.Event)) error {
	return all.keepStreaming(all.t.Context(), "/v1/games/"+id+"/stream", "", func(events *pigtest.Stream) (string, error) {
		event, err := events.Next()
		if err == nil {
			saw(event)
		}
		return strconv.Itoa(event.Version), err
	})
}

// readOne takes the next event of a stream, and gives its id.
type readOne func(*pigtest.Stream) (id string, err error)

// keepStreaming reads a stream, and reconnects with Last-Event-ID until it is told 204 or ctx ends.
func (all *phones) keepStreaming(ctx context.Context, path, token string, read readOne) error {
	transport, lastID := &http.Transport{DisableKeepAlives: true}, ""
	for tries := 1; ctx.Err() == nil; tries++ {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, all.urls[all.chance.below(len(all.urls))]+path, nil)
		if err != nil {
			return err
		}
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		if lastID != "" {
			request.Header.Set("Last-Event-ID", lastID)
		}
		if reply, err := transport.RoundTrip(request); err == nil {
			err = readEvents(reply, read, func(id string) { lastID, tries = id, 1 })
			if _ = reply.Body.Close(); err != nil || reply.StatusCode == http.StatusNoContent {
				return err
			}
		}
		if err := all.backOff(tries); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// readEvents fails on a wrong status or a malformed event, but not on a broken connection.
func readEvents(reply *http.Response, read readOne, sawID func(string)) error {
	switch reply.StatusCode {
	case http.StatusNoContent, http.StatusServiceUnavailable:
		return nil
	case http.StatusOK:
	default:
		return fmt.Errorf("a stream answered %s", reply.Status)
	}
	for events := pigtest.ReadStream(reply); ; {
		id, err := read(events)
		if _, broken := errors.AsType[net.Error](err); broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		}
		if err != nil {
			return err
		}
		sawID(id)
	}
}
