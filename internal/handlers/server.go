// Package handlers is the HTTP side of the service. Package middleware checks the token
// and the contract; each handler then converts a request, makes one call and converts the reply.
package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/trace"

	"example.com/pig/api"
	"example.com/pig/internal/account"
	"example.com/pig/internal/admission"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/identity"
	"example.com/pig/internal/imports"
	"example.com/pig/internal/league"
	"example.com/pig/internal/lobby"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/strategy"
	"example.com/pig/internal/webhook"
	"example.com/pig/metrics"
)

// Config is what a [Server] is made from.
type Config struct {
	Referee    *referee.Referee
	Accounts   *account.Accounts
	Lobby      *lobby.Lobby
	Leagues    *league.Leagues
	Imports    *imports.Imports
	Identities *identity.Verifier
	Webhooks   *webhook.Webhooks
	Solver     *strategy.Solver
	Gate       *admission.Gate
	Metrics    *metrics.Metrics
	Log        *slog.Logger
	// Tracer is nil unless traces are on.
	Tracer trace.Tracer
	// Pages serves the table, the console and the API docs.
	Pages   http.Handler
	Version string

	// ServeMetrics puts /metrics on this server.
	ServeMetrics bool
	// An operator's key that is empty lets nobody in.
	OperatorKey, OperatorReadKey string
	RateLimits                   bool
	MaxStreams                   int
	// StorageQuota is an address's, in bytes. 0 means the default.
	StorageQuota int
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	CORSOrigins    []string
}

// Server serves the contract.
type Server struct {
	config  Config
	referee *referee.Referee
	router  router
	guard   *middleware.Guard
	// instance names this process, which began at startedAt.
	instance  string
	startedAt time.Time

	draining atomic.Bool
	// closing ends streams and long polls.
	closing      chan struct{}
	closeStreams func()
}

// loadContract parses the contract once for all the servers of a process. None of them changes it.
var loadContract = sync.OnceValues(api.Load)

// New makes a server.
func New(config Config) (*Server, error) {
	contract, err := loadContract()
	if err != nil {
		return nil, err
	}
	guard := middleware.New(middleware.Config{
		Accounts: config.Accounts, Gate: config.Gate, Metrics: config.Metrics.HTTP, Log: config.Log, Tracer: config.Tracer,
		OperatorKey: config.OperatorKey, OperatorReadKey: config.OperatorReadKey, RateLimits: config.RateLimits,
		MaxStreams: config.MaxStreams, StorageQuota: config.StorageQuota,
		TrustedProxies: config.TrustedProxies, CORSOrigins: config.CORSOrigins,
	})
	s := &Server{config: config, referee: config.Referee, router: router{echo.New()}, guard: guard, closing: make(chan struct{})}
	s.instance, s.startedAt = instanceName(), time.Now().UTC().Truncate(time.Second)
	s.closeStreams = sync.OnceFunc(func() { close(s.closing) })
	guard.Install(s.router.Echo)
	operations := api.NewStrictHandler(s, []api.StrictMiddlewareFunc{s.audit, fingerprint})
	api.RegisterHandlersWithOptions(s.router, operations, api.RegisterHandlersOptions{OperationMiddlewares: guard.ByOperation(contract)})
	s.routeFiles(contract)
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// Drain makes /readyz fail, so that a load balancer stops sending requests.
func (s *Server) Drain() { s.draining.Store(true) }

// CloseStreams ends every stream and long poll, which would otherwise hold up a stop.
func (s *Server) CloseStreams() { s.closeStreams() }

func (s *Server) routeFiles(contract *openapi3.T) {
	asJSON := sync.OnceValues(func() ([]byte, error) { return json.Marshal(contract) })
	compress := middleware.Compress()
	s.router.GET("/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", api.YAML) }, compress)
	s.router.GET("/openapi.json", func(c echo.Context) error {
		data, err := asJSON()
		if err != nil {
			return fmt.Errorf("write the contract as JSON: %w", err)
		}
		return c.JSONBlob(http.StatusOK, data)
	}, compress)
	for _, path := range []string{"/", "/docs", "/ops", "/assets/*"} {
		s.router.GET(path, echo.WrapHandler(s.config.Pages))
	}
	if s.config.ServeMetrics {
		s.router.GET("/metrics", echo.WrapHandler(s.config.Metrics.Handler()), s.guard.LocalOrOperator)
	}
}

// router answers HEAD wherever it answers GET, with the same handler. net/http drops the body.
type router struct{ *echo.Echo }

func (r router) GET(path string, handler echo.HandlerFunc, chain ...echo.MiddlewareFunc) *echo.Route {
	r.HEAD(path, handler, chain...)
	return r.Echo.GET(path, handler, chain...)
}

// playerID gives the caller's account, or "" if the request has no player's token.
func playerID(ctx context.Context) string { return middleware.InfoOf(ctx).Player.ID }
