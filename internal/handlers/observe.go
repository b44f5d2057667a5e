package handlers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/account"
)

const requestIDHeader = "X-Request-Id"

// observe wraps every request: it gives it an id, answers its error, and counts and logs it.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began, request := time.Now(), c.Request()
		x := &exchange{echo: c, id: requestID(request)}
		c.SetRequest(request.WithContext(context.WithValue(request.Context(), exchangeKey{}, x)))
		header := c.Response().Header()
		header.Set(requestIDHeader, x.id)
		header.Set("X-Content-Type-Options", "nosniff")

		err := recovering(next, c)
		cutShort := err != nil && c.Response().Committed
		if err != nil {
			x.code = s.writeProblem(err, c)
		}
		s.record(c, x, time.Since(began), err)
		if cutShort {
			panic(http.ErrAbortHandler) // break the connection, so that half a download cannot pass for a whole one
		}
		return nil
	}
}

func recovering(next echo.HandlerFunc, c echo.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return next(c)
}

// record names the route by its template. A path or a query may hold a join code, or a token pasted in the wrong place.
func (s *Server) record(c echo.Context, x *exchange, took time.Duration, err error) {
	method, route, status := c.Request().Method, template(c.Path()), c.Response().Status
	if route == "" || errors.Is(err, echo.ErrNotFound) || errors.Is(err, echo.ErrMethodNotAllowed) {
		method, route = "other", "unmatched" // anyone can make these up
	}
	s.config.Metrics.HTTP.Answered(method, route, status)
	if x.key != nil && x.key.Repeated {
		s.config.Metrics.HTTP.Replays.Inc()
	}
	if !x.waited {
		s.config.Metrics.HTTP.Took(method, route, took)
	}

	level := slog.LevelInfo
	switch {
	case status >= http.StatusInternalServerError:
		level = slog.LevelError
	case route == "/healthz" || route == "/readyz" || route == "/metrics":
		level = slog.LevelDebug
	}
	ctx, log := c.Request().Context(), s.config.Log.Handler()
	if !log.Enabled(ctx, level) {
		return
	}
	attrs := append(make([]slog.Attr, 0, 8), slog.String("request_id", x.id), slog.String("method", method),
		slog.String("route", route), slog.Int("status", status), slog.Int64("micros", took.Microseconds()))
	if x.player.ID != "" {
		attrs = append(attrs, slog.String("player", x.player.ID))
	}
	switch {
	case err == nil && c.Param("id") != "":
		attrs = append(attrs, slog.String("id", c.Param("id")))
	case level == slog.LevelError && err != nil:
		attrs = append(attrs, slog.String("error", err.Error()))
	case x.code != "":
		attrs = append(attrs, slog.String("code", string(x.code)))
	}
	line := slog.NewRecord(time.Now(), level, "request", 0) // a Logger would also walk the stack to find its caller
	line.AddAttrs(attrs...)
	_ = log.Handle(ctx, line) // a log that fails has nowhere to say so
}

// template writes Echo's /games/:id as the contract's /games/{id}.
func template(route string) string {
	before, rest, found := strings.Cut(route, ":")
	if !found {
		return route
	}
	end := strings.IndexByte(rest, '/')
	if end < 0 {
		end = len(rest)
	}
	return before + "{" + rest[:end] + "}" + template(rest[end:])
}

// requestID keeps a proxy's id if it is plain enough to log.
func requestID(r *http.Request) string {
	const (
		longest = 64
		plain   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	)
	id := r.Header.Get(requestIDHeader)
	if id != "" && len(id) <= longest && strings.Trim(id, plain) == "" && !strings.Contains(id, account.TokenPrefix) {
		return id
	}
	return strconv.FormatUint(rand.Uint64(), 16)
}

// usualStatuses are those that rates and alerts need to find at zero: an operation's successes, and its failures.
func usualStatuses(operation *openapi3.Operation) []int {
	statuses := []int{http.StatusInternalServerError, http.StatusServiceUnavailable}
	for code := range operation.Responses.Map() {
		if status, err := strconv.Atoi(code); err == nil && status < http.StatusBadRequest {
			statuses = append(statuses, status)
		}
	}
	return statuses
}
