package pigtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"example.com/pig/api"
)

// Stream reads server-sent events.
type Stream struct {
	Header http.Header

	body  io.Closer
	lines *bufio.Reader
}

// Watch opens a game's stream after a version.
func (c *Client) Watch(id string, after int) *Stream {
	c.t.Helper()
	reply, err := c.send(http.MethodGet, "/v1/games/"+id+"/stream", "", []string{"Last-Event-ID", strconv.Itoa(after)}) //nolint:bodyclose // the stream closes it
	Check(c.t, err)
	stream := ReadStream(reply)
	c.t.Cleanup(stream.Close)
	if reply.StatusCode != http.StatusOK {
		c.t.Fatalf("the stream of %s answered %s", id, reply.Status)
	}
	return stream
}

// ReadStream reads the events of a reply.
func ReadStream(reply *http.Response) *Stream {
	return &Stream{Header: reply.Header, body: reply.Body, lines: bufio.NewReader(reply.Body)}
}

// Close hangs up.
func (s *Stream) Close() { _ = s.body.Close() }

// Next gives the next whole event, checked against the contract, or [io.EOF] at the end.
func (s *Stream) Next() (event api.Event, err error) {
	fields := map[string]string{}
	for {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			return event, err
		}
		if name, value, ok := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); ok {
			fields[name] = value
		} else if fields["data"] != "" {
			break
		}
	}
	if err := CheckSchema("Event", []byte(fields["data"])); err != nil {
		return event, err
	}
	if err := json.Unmarshal([]byte(fields["data"]), &event); err != nil {
		return event, err
	}
	if fields["id"] != strconv.Itoa(event.Version) || fields["event"] != "" {
		return event, fmt.Errorf("event %d came with the id %q and the name %q", event.Version, fields["id"], fields["event"])
	}
	return event, nil
}
