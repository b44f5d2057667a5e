package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http/httputil"
	"strconv"
	"time"
)

// patience ends a run whose server has hung.
const patience = time.Minute

// conn is one kept-alive HTTP connection. It does the least that will work,
// since net/http's client would take as much of the shared cores as the server.
type conn struct {
	net.Conn
	caller
	in  *bufio.Reader
	out []byte

	// body and etag are those of the last reply, until the next request.
	body, etag []byte
}

// caller is who a request is from. The address is for a server that trusts its proxy.
type caller struct {
	token, address    string
	wantsShortReplies bool
}

func dial(ctx context.Context, addr string) (*conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	return &conn{Conn: socket, in: bufio.NewReader(socket)}, nil
}

func (c *conn) write(parts ...string) {
	for _, part := range parts {
		c.out = append(c.out, part...)
	}
}

func (c *conn) start(method, path, header, value string) {
	c.out = c.out[:0]
	c.write(method, " ", path, " HTTP/1.1\r\nHost: localhost\r\n")
	if c.token != "" {
		c.write("Authorization: Bearer ", c.token, "\r\n")
	}
	if c.address != "" {
		c.write("X-Forwarded-For: ", c.address, "\r\n")
	}
	if c.wantsShortReplies {
		c.write("Prefer: return=minimal\r\n")
	}
	if value != "" {
		c.write(header, ": ", value, "\r\n")
	}
}

// get fails unless the reply has the wanted status. So does post.
func (c *conn) get(path, etag string, want int) error {
	c.start("GET", path, "If-None-Match", etag)
	c.write("\r\n")
	return c.exchange(path, want)
}

func (c *conn) post(path, key, body string, want int) error {
	c.start("POST", path, "Idempotency-Key", key)
	c.write("Content-Type: application/json\r\nContent-Length: ", strconv.Itoa(len(body)), "\r\n\r\n", body)
	return c.exchange(path, want)
}

func (c *conn) exchange(path string, want int) error {
	if err := c.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := c.Write(c.out); err != nil {
		return err
	}
	status, err := c.readReply()
	if err == nil && status != want {
		err = fmt.Errorf("%s answered %d, not %d: %.300s", path, status, want, c.body)
	}
	return err
}

// head is what a reply's headers say.
type head struct {
	status, length int
	chunked        bool
}

// readHead relies on the spelling that a Go server gives to headers.
func (c *conn) readHead() (h head, err error) {
	for {
		line, err := c.in.ReadSlice('\n')
		line = bytes.TrimSuffix(line, []byte("\r\n"))
		if err != nil || len(line) == 0 {
			return h, err
		}
		switch name, value, _ := bytes.Cut(line, []byte(" ")); string(name) {
		case "HTTP/1.1":
			h.status = leadingNumber(value)
		case "Content-Length:":
			h.length = leadingNumber(value)
		case "Transfer-Encoding:":
			h.chunked = true
		case "Etag:", "ETag:":
			c.etag = append(c.etag[:0], value...)
		}
	}
}

func (c *conn) readReply() (status int, err error) {
	h, err := c.readHead()
	if err != nil {
		return 0, err
	}
	if !h.chunked {
		c.body = append(c.body[:0], make([]byte, h.length)...)
		_, err = io.ReadFull(c.in, c.body)
		return h.status, err
	}
	body := bytes.NewBuffer(c.body[:0])
	if _, err = body.ReadFrom(httputil.NewChunkedReader(c.in)); err == nil {
		_, err = c.in.Discard(len("\r\n"))
	}
	c.body = body.Bytes()
	return h.status, err
}

func leadingNumber(text []byte) (n int) {
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			break
		}
		n = n*10 + int(digit-'0')
	}
	return n
}

// numberAfter gives the number that follows the last mark in some JSON, or 0.
func numberAfter(data []byte, mark string) int {
	at := bytes.LastIndex(data, []byte(mark))
	if at < 0 {
		return 0
	}
	return leadingNumber(data[at+len(mark):])
}

// textAfter gives the rest of the string that the first mark in some JSON opens.
func textAfter(data []byte, mark string) string {
	_, rest, _ := bytes.Cut(data, []byte(mark))
	text, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(text)
}
