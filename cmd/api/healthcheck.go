package main

import (
	"context"
	"fmt"
	"net"
	"time"

	"example.com/pig/api"
)

// healthcheckCmd is for an image that has no shell and no curl.
type healthcheckCmd struct{ addrFlag }

func (c *healthcheckCmd) Run(ctx context.Context, con console) error {
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := fetch(ctx, "http://"+net.JoinHostPort(host, port)+"/readyz", &api.Health{}); err != nil {
		return fmt.Errorf("not ready: %w", err)
	}
	con.say("ready")
	return nil
}
