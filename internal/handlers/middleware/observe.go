package middleware

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
	echomiddleware "github.com/labstack/echo/v4/middleware"

	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/patience"
)

const requestIDHeader = "X-Request-Id"

// observe wraps every request: it gives it an id, answers its error, and counts and logs it.
func (g *Guard) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began, request := time.Now(), c.Request()
		info := &Info{Echo: c, RequestID: requestID(request)}
		c.SetRequest(request.WithContext(context.WithValue(patience.Begin(request.Context()), infoKey{}, info)))
		header := c.Response().Header()
		header.Set(requestIDHeader, info.RequestID)
		header.Set("X-Content-Type-Options", "nosniff")

		err := next(c)
		info.LeaveGate()
		cutShort := err != nil && c.Response().Committed
		var code domain.Code
		if err != nil {
			code = g.writeProblem(err, c)
		}
		g.record(info, time.Since(began), code, err)
		if cutShort {
			panic(http.ErrAbortHandler) // break the connection, so that half a download cannot pass for a whole one
		}
		return nil
	}
}

// recoverPanics turns a panic into an error with its stack, which observe answers and logs like any other.
func recoverPanics() echo.MiddlewareFunc {
	return echomiddleware.RecoverWithConfig(echomiddleware.RecoverConfig{
		DisableErrorHandler: true, DisableStackAll: true,
		LogErrorFunc: func(_ echo.Context, cause error, stack []byte) error {
			return fmt.Errorf("panic: %s\n%s", cause.Error(), stack)
		},
	})
}

// record counts and logs a request that has been answered. It names the route by its
// template, since a path or a query may hold a join code, or a token pasted in the wrong place.
func (g *Guard) record(info *Info, took time.Duration, code domain.Code, err error) {
	c := info.Echo
	method, route, status := c.Request().Method, template(c.Path()), c.Response().Status
	if route == "" || errors.Is(err, echo.ErrNotFound) || errors.Is(err, echo.ErrMethodNotAllowed) {
		method, route = "other", "unmatched" // anyone can make these up
	}
	countedAs := method
	if method == http.MethodHead {
		countedAs = http.MethodGet // it is the same operation, whose series exist from the start
	}
	g.config.Metrics.Answered(countedAs, route, status)
	if info.Key != nil && info.Key.Repeated {
		g.config.Metrics.Replays.Inc()
	}
	if !info.longLived {
		g.config.Metrics.Took(countedAs, route, took)
	}

	level := slog.LevelInfo
	switch {
	case status >= http.StatusInternalServerError:
		level = slog.LevelError
	case route == "/healthz" || route == "/readyz" || route == "/metrics":
		level = slog.LevelDebug
	}
	ctx, log := c.Request().Context(), g.config.Log.Handler()
	if !log.Enabled(ctx, level) {
		return
	}
	attrs := append(make([]slog.Attr, 0, 8), slog.String("request_id", info.RequestID), slog.String("method", method),
		slog.String("route", route), slog.Int("status", status), slog.Int64("micros", took.Microseconds()))
	if info.Player.ID != "" {
		attrs = append(attrs, slog.String("player", info.Player.ID))
	}
	switch {
	case err == nil && c.Param("id") != "":
		attrs = append(attrs, slog.String("id", c.Param("id")))
	case level == slog.LevelError && err != nil:
		attrs = append(attrs, slog.String("error", err.Error()))
	case code != "":
		attrs = append(attrs, slog.String("code", string(code)))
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

// usualStatuses gives an operation's successes, with 500 and 503. Their series must exist from the start, or a rate would miss the first.
func usualStatuses(operation *openapi3.Operation) []int {
	statuses := []int{http.StatusInternalServerError, http.StatusServiceUnavailable}
	for code := range operation.Responses.Map() {
		if status, err := strconv.Atoi(code); err == nil && status < http.StatusBadRequest {
			statuses = append(statuses, status)
		}
	}
	return statuses
}
