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
	return c.openStream("/v1/games/"+id+"/stream", strconv.Itoa(after))
}

// Follow opens the stream of the caller's feed after a cursor, which may be empty.
func (c *Client) Follow(cursor string) *Stream {
	c.t.Helper()
	return c.openStream("/v1/players/me/stream", cursor)
}

func (c *Client) openStream(path, lastID string) *Stream {
	c.t.Helper()
	reply, err := c.send(http.MethodGet, path, "", []string{"Last-Event-ID", lastID}) //nolint:bodyclose // the stream closes it
	Check(c.t, err)
	stream := ReadStream(reply)
	c.t.Cleanup(stream.Close)
	if reply.StatusCode != http.StatusOK {
		c.t.Fatalf("%s answered %s", path, reply.Status)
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
	id, err := s.next("Event", &event)
	if err == nil && id != strconv.Itoa(event.Version) {
		err = fmt.Errorf("event %d came with the id %q", event.Version, id)
	}
	return event, err
}

// NextChange is [Stream.Next] for a feed. It also gives the cursor after the change.
func (s *Stream) NextChange() (change api.Change, cursor string, err error) {
	cursor, err = s.next("Change", &change)
	return change, cursor, err
}

func (s *Stream) next(schema string, into any) (id string, err error) {
	fields := map[string]string{}
	for {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			return "", err
		}
		name, value, isField := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		if isField {
			fields[name] = value
		} else if fields["data"] != "" {
			break
		}
	}
	if fields["event"] != "" {
		return "", fmt.Errorf("an event came with the name %q", fields["event"])
	}
	if err := CheckSchema(schema, []byte(fields["data"])); err != nil {
		return "", err
	}
	return fields["id"], json.Unmarshal([]byte(fields["data"]), into)
}
