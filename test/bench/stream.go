package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
)

// stream reads server-sent events.
type stream struct {
	socket *conn
	lines  *bufio.Reader
	// forget calls off the closing of the socket at the end of its context.
	forget func() bool
}

// openStream gives a stream that closes when ctx ends.
func openStream(ctx context.Context, addr string, from caller, path string) (*stream, error) {
	s, err := askForStream(ctx, addr, from, path)
	if err != nil {
		return nil, err
	}
	return s, s.awaitStart()
}

func askForStream(ctx context.Context, addr string, from caller, path string) (*stream, error) {
	c, err := dial(ctx, addr)
	if err != nil {
		return nil, err
	}
	s := &stream{socket: c, lines: bufio.NewReader(httputil.NewChunkedReader(c.in))}
	s.forget = context.AfterFunc(ctx, func() { _ = c.Close() })
	c.caller = from
	c.start("GET", path, "", "")
	c.write("\r\n")
	_, err = c.Write(c.out)
	return s, err
}

func (s *stream) awaitStart() error {
	head, err := s.socket.readHead()
	if err == nil && head.status != http.StatusOK {
		err = errors.Join(fmt.Errorf("a stream was answered with %d", head.status), s.close())
	}
	return err
}

// next gives the data of the next event, which lasts until the next call.
func (s *stream) next() ([]byte, error) {
	for {
		line, err := s.lines.ReadSlice('\n')
		if data, isData := bytes.CutPrefix(line, []byte("data: ")); isData || err != nil {
			return data, err
		}
	}
}

func (s *stream) close() error {
	s.forget()
	return s.socket.Close()
}
