package middleware

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/metrics"
)

const operatorKey = "the-operator's-key"

// contractOf has one operation, with this x-cost unless that is empty.
func contractOf(t *testing.T, class string) *openapi3.T {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(`
openapi: 3.0.3
paths:
  /v1/{thing}:
    post:
      operationId: work
      security: [{}, {operatorKey: []}]
      parameters:
        - {name: limit, in: query, schema: {type: integer}}
        - {name: text, in: query, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses: {"204": {description: Done.}}`))
	pigtest.Check(t, err)
	if class != "" {
		contract.Paths.Value("/v1/{thing}").Post.Extensions = map[string]any{"x-cost": class}
	}
	return contract
}

// guarded is that operation behind the whole chain of middleware, with a gate for one core.
type guarded struct {
	*Guard
	t    *testing.T
	echo *echo.Echo
	log  strings.Builder
	// seen is how things stood when the handler last ran.
	seen struct {
		key       *domain.IdempotencyKey
		hasWorker bool
		inFlight  int32
	}
}

func guard(t *testing.T, class string, changes ...func(*Config)) *guarded {
	g := &guarded{t: t, echo: echo.New()}
	config := Config{
		Gate: admission.New(1, func(string) {}), Metrics: metrics.New("test").HTTP,
		Log: slog.New(slog.NewJSONHandler(&g.log, nil)), OperatorKey: operatorKey, MaxStreams: 10,
	}
	for _, change := range changes {
		change(&config)
	}
	g.Guard = New(config)
	g.Install(g.echo)
	handler := func(c echo.Context) error {
		info := InfoOf(c.Request().Context())
		g.seen.key, g.seen.hasWorker, g.seen.inFlight = info.Key, info.job != nil, g.inFlight.Load()
		return c.NoContent(http.StatusNoContent)
	}
	g.echo.POST("/v1/:thing", handler, g.ByOperation(contractOf(t, class))["work"]...)
	return g
}

// request makes a POST of the operator's. Headers are names and values in turn.
func (g *guarded) request(target, body string, headers ...string) *http.Request {
	request := httptest.NewRequestWithContext(g.t.Context(), http.MethodPost, target, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+operatorKey)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

func (g *guarded) serve(request *http.Request) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	g.echo.ServeHTTP(reply, request)
	return reply
}

// pass serves a request that must reach the handler, and gives the key that the handler got.
func (g *guarded) pass(request *http.Request) *domain.IdempotencyKey {
	g.t.Helper()
	if reply := g.serve(request); reply.Code != http.StatusNoContent {
		g.t.Fatalf("got %d: %s", reply.Code, reply.Body)
	}
	return g.seen.key
}
