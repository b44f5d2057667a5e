// Package handlers is the HTTP side of the service. Middleware checks the token
// and the contract; each handler then converts a request, makes one call and converts the reply.
package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"example.com/pig/api"
	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/webhook"
	"example.com/pig/metrics"
)

// Config is what a [Server] is made from.
type Config struct {
	Referee  *referee.Referee
	Accounts *account.Accounts
	Webhooks *webhook.Webhooks
	Solver   *strategy.Solver
	Metrics  *metrics.Metrics
	Log      *slog.Logger
	// Pages serves the table and the API docs.
	Pages   http.Handler
	Version string

	// ServeMetrics puts /metrics on this server.
	ServeMetrics bool
	// An operator's key that is empty lets nobody in.
	OperatorKey, OperatorReadKey string
	RateLimits                   bool
	MaxStreams                   int
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	CORSOrigins    []string
}

// Server serves the contract.
type Server struct {
	config  Config
	referee *referee.Referee
	echo    *echo.Echo
	limits  *limits
	load    *load

	draining atomic.Bool
	// closing ends streams and long polls.
	closing      chan struct{}
	closeStreams func()
}

// New makes a server.
func New(config Config) (*Server, error) {
	contract, err := api.Load()
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, referee: config.Referee, echo: echo.New(), closing: make(chan struct{}),
		limits: newLimits(config.RateLimits), load: newLoad(config),
	}
	s.closeStreams = sync.OnceFunc(func() { close(s.closing) })
	s.echo.IPExtractor = addressFinder(config.TrustedProxies)
	s.echo.Pre(headAsGet)
	s.echo.Use(s.observe)
	if len(config.CORSOrigins) > 0 {
		s.echo.Use(cors(config.CORSOrigins))
	}
	api.RegisterHandlersWithOptions(s.echo, api.NewStrictHandler(s, []api.StrictMiddlewareFunc{fingerprint}),
		api.RegisterHandlersOptions{OperationMiddlewares: s.guards(contract)})
	s.routeFiles(contract)
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Drain makes /readyz fail, so that a load balancer stops sending requests.
func (s *Server) Drain() { s.draining.Store(true) }

// CloseStreams ends every stream and long poll, which would otherwise hold up a stop.
func (s *Server) CloseStreams() { s.closeStreams() }

// guards gives each operation its checks, in order. What they ask for is read from the contract.
func (s *Server) guards(contract *openapi3.T) map[string][]echo.MiddlewareFunc {
	guards := map[string][]echo.MiddlewareFunc{}
	for path, item := range contract.Paths.Map() {
		for method, operation := range item.Operations() {
			s.config.Metrics.HTTP.Expect(method, path, usualStatuses(operation)...)
			if !strings.HasPrefix(path, "/v1/") {
				continue // a probe must get through whatever the load
			}
			route := &routers.Route{Spec: contract, Path: path, PathItem: item, Method: method, Operation: operation}
			guards[operation.OperationID] = []echo.MiddlewareFunc{s.admit(route), readBody(route), s.shed, validate(route)}
		}
	}
	return guards
}

func (s *Server) routeFiles(contract *openapi3.T) {
	asJSON := sync.OnceValues(func() ([]byte, error) { return json.Marshal(contract) })
	s.echo.GET("/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", api.YAML) })
	s.echo.GET("/openapi.json", func(c echo.Context) error {
		data, err := asJSON()
		if err != nil {
			return fmt.Errorf("write the contract as JSON: %w", err)
		}
		return c.JSONBlob(http.StatusOK, data)
	})
	for _, path := range []string{"/", "/docs", "/assets/*"} {
		s.echo.GET(path, echo.WrapHandler(s.config.Pages))
	}
	if s.config.ServeMetrics {
		s.echo.GET("/metrics", echo.WrapHandler(s.config.Metrics.Handler()))
	}
}

// headAsGet lets probes and link checkers use HEAD outside the API. net/http drops the body.
func headAsGet(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if r := c.Request(); r.Method == http.MethodHead && !strings.HasPrefix(r.URL.Path, "/v1/") {
			get := r.Clone(r.Context())
			get.Method = http.MethodGet
			c.SetRequest(get)
		}
		return next(c)
	}
}

func cors(origins []string) echo.MiddlewareFunc {
	const day = 24 * 60 * 60
	return middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOrigins:  origins,
		AllowMethods:  []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete},
		AllowHeaders:  []string{"Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match", "Last-Event-ID", "Cache-Control", requestIDHeader},
		ExposeHeaders: []string{"ETag", "Location", "Retry-After", "Content-Disposition", requestIDHeader},
		MaxAge:        day,
	})
}

// exchange is what the middleware has learnt about one request.
type exchange struct {
	echo    echo.Context
	id      string
	address netip.Addr
	role    role
	// player is the zero Player unless the role is rolePlayer.
	player account.Player
	key    *referee.Key
	// code is that of the request's refusal, if any.
	code domain.Code
	// working is set while the request holds a place among those in flight.
	working bool
	// waited is set for a request that is meant to take long, to keep it out of the latency metric.
	waited bool
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange {
	x, _ := ctx.Value(exchangeKey{}).(*exchange)
	return x
}
