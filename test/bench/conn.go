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
	token string
	in    *bufio.Reader
	out   []byte

	// body and etag are those of the last reply, until the next request.
	body, etag []byte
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

// readReply relies on the spelling that a Go server gives to headers.
func (c *conn) readReply() (status int, err error) {
	length, chunked := 0, false
	for {
		line, err := c.in.ReadSlice('\n')
		if err != nil {
			return 0, err
		}
		if line = line[:max(0, len(line)-len("\r\n"))]; len(line) == 0 {
			break
		}
		switch name, value, _ := bytes.Cut(line, []byte(" ")); string(name) {
		case "HTTP/1.1":
			status = leadingNumber(value)
		case "Content-Length:":
			length = leadingNumber(value)
		case "Transfer-Encoding:":
			chunked = true
		case "Etag:", "ETag:":
			c.etag = append(c.etag[:0], value...)
		}
	}
	if !chunked {
		c.body = append(c.body[:0], make([]byte, length)...)
		_, err = io.ReadFull(c.in, c.body)
		return status, err
	}
	body := bytes.NewBuffer(c.body[:0])
	if _, err = body.ReadFrom(httputil.NewChunkedReader(c.in)); err == nil {
		_, err = c.in.Discard(len("\r\n"))
	}
	c.body = body.Bytes()
	return status, err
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
