package test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// stream follows a game as a browser does: it reconnects with Last-Event-ID until it is told 204.
func (all *phones) stream(id string, saw func(api.Event)) error {
	transport := &http.Transport{DisableKeepAlives: true}
	for last, tries := 0, 1; ; tries++ {
		url := all.urls[all.chance.below(len(all.urls))] + "/v1/games/" + id + "/stream"
		request, err := http.NewRequestWithContext(all.t.Context(), http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		request.Header.Set("Last-Event-ID", strconv.Itoa(last))
		if reply, err := transport.RoundTrip(request); err == nil {
			err = readEvents(reply, func(event api.Event) {
				last, tries = event.Version, 1
				saw(event)
			})
			if _ = reply.Body.Close(); err != nil || reply.StatusCode == http.StatusNoContent {
				return err
			}
		}
		if err := all.backOff(tries); err != nil {
			return err
		}
	}
}

// readEvents fails on a wrong status or a malformed event, but not on a broken connection.
func readEvents(reply *http.Response, saw func(api.Event)) error {
	switch reply.StatusCode {
	case http.StatusNoContent, http.StatusServiceUnavailable:
		return nil
	case http.StatusOK:
	default:
		return fmt.Errorf("a stream answered %s", reply.Status)
	}
	for events := pigtest.ReadStream(reply); ; {
		event, err := events.Next()
		if _, broken := errors.AsType[net.Error](err); broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		}
		if err != nil {
			return err
		}
		saw(event)
	}
}
