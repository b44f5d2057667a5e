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

// FollowWithEvents is [Client.Follow] for the stream that also has the moves of the caller's games.
func (c *Client) FollowWithEvents(cursor string) *Stream {
	c.t.Helper()
	return c.openStream("/v1/players/me/stream?events=true", cursor)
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

// Message is a change in a feed, or else a move.
type Message struct {
	api.Change
	Event *api.Event `json:"event"`
	You   *api.You   `json:"you"`
	ID    string     `json:"-"`
}

// NextMessage is [Stream.Next] for a feed with events.
func (s *Stream) NextMessage() (message Message, err error) {
	fields, err := s.nextFields()
	if err != nil {
		return message, err
	}
	message.ID = fields["id"]
	schema, isKnown := map[string]string{"": "Change", "move": "MoveEvent"}[fields["event"]]
	if !isKnown || (message.ID == "") != (schema == "MoveEvent") {
		return message, fmt.Errorf("an event came with the name %q and the id %q", fields["event"], message.ID)
	}
	return message, decodeChecked(schema, fields["data"], &message)
}

func (s *Stream) next(schema string, into any) (id string, err error) {
	fields, err := s.nextFields()
	if err != nil {
		return "", err
	}
	if fields["event"] != "" {
		return "", fmt.Errorf("an event came with the name %q", fields["event"])
	}
	return fields["id"], decodeChecked(schema, fields["data"], into)
}

func decodeChecked(schema, data string, into any) error {
	if err := CheckSchema(schema, []byte(data)); err != nil {
		return err
	}
	return json.Unmarshal([]byte(data), into)
}

func (s *Stream) nextFields() (map[string]string, error) {
	fields := map[string]string{}
	for {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			return nil, err
		}
		name, value, isField := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		if isField {
			fields[name] = value
		} else if fields["data"] != "" {
			return fields, nil
		}
	}
}
