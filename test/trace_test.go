package test

import (
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

// traces is an OTLP receiver.
type traces struct {
	mu sync.Mutex
	// raw is every byte that it was sent.
	raw   []byte
	spans []*otlp.Span
}

func (all *traces) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request collector.ExportTraceServiceRequest
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/traces" || proto.Unmarshal(body, &request) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.raw = append(all.raw, body...)
	for _, resource := range request.ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			all.spans = append(all.spans, scope.Spans...)
		}
	}
}

// under gives the spans of a trace that have a parent, by name.
func (all *traces) under(traceID, parentID string) map[string]string {
	all.mu.Lock()
	defer all.mu.Unlock()
	ids := map[string]string{}
	for _, span := range all.spans {
		if hex.EncodeToString(span.TraceId) == traceID && hex.EncodeToString(span.ParentSpanId) == parentID {
			ids[span.Name] = hex.EncodeToString(span.SpanId)
		}
	}
	return ids
}

func serveTraced(t testing.TB, receiver http.Handler) *pigtest.Process {
	server := httptest.NewServer(receiver)
	t.Cleanup(server.Close)
	return serve(t, 1, pigtest.SQLiteFile(t), "OTEL_EXPORTER_OTLP_ENDPOINT="+server.URL, "OTEL_BSP_SCHEDULE_DELAY=20",
		allowLoopbackWebhooks, "PIG_LOG_LEVEL=info")[0]
}

func TestAMovesSpansComeUnderTheCallersTrace(t *testing.T) {
	const traceID, callerSpan = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	all := &traces{}
	service := serveTraced(t, all)
	host, guest := pigtest.NewPlayer(t, service.URL, "Wilhelmina"), pigtest.NewPlayer(t, service.URL, "Bartholomew")
	passedOn := make(chan string, 1000)
	subscribe(t, host, func(r *http.Request, _ api.Event, _ int) int {
		passedOn <- r.Header.Get("Traceparent")
		return http.StatusOK
	})
	game := host.Launch(`{"rules":{"target":10},"first_seat":0,"seats":[{"kind":"me"},{"kind":"open"}]}`)
	guest.Get("/v1/join/" + *game.JoinCode).Want(http.StatusOK)
	guest.Post("/v1/join", fmt.Sprintf(`{"code":%q}`, *game.JoinCode)).Want(http.StatusOK)
	guest.Play(game.ID, "roll", "").Refused(http.StatusConflict, "not_your_turn") // in words that name the host
	rolled := host.Play(game.ID, "roll", `{"client_seed":"my-own-seed"}`, "Traceparent", "00-"+traceID+"-"+callerSpan+"-01").Move().Game

	var steps map[string]string
	pigtest.Eventually(t, "the move's spans have come", func() bool {
		steps = all.under(traceID, all.under(traceID, callerSpan)["POST /v1/games/{id}/roll"])
		return !slices.ContainsFunc([]string{"lock", "load", "decision", "wait_for_commit", "commit", "webhook"}, func(name string) bool { return steps[name] == "" })
	})
	for !strings.Contains(<-passedOn, traceID) { //nolint:revive // the span has come, so its delivery is among these
	}
	if !strings.Contains(service.Log(), `"trace_id":"`+traceID+`"`) {
		t.Error("the log does not name the trace")
	}

	seed := *pigtest.PlayOut(rolled, host, guest).Fairness.Seed
	service.Terminate() // which sends the last spans
	service.Wait()
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, secret := range []string{host.Token, guest.Token, *game.JoinCode, seed, "my-own-seed", "Wilhelmina", "Bartholomew"} {
		if strings.Contains(string(all.raw), secret) {
			t.Errorf("%s is in a span", secret)
		}
	}
}

// The moves make more spans than can queue, so if any waited for the receiver this would never end.
func TestAReceiverThatHangsHoldsUpNoMoveAndNoStop(t *testing.T) {
	asked := make(chan struct{}, 100)
	service := serveTraced(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		asked <- struct{}{}
		<-t.Context().Done()
	}))
	host := pigtest.NewPlayer(t, service.URL, "Host")
	id := host.Launch(endless).ID
	<-asked
	for range 450 {
		host.Play(id, "roll", "").Want(http.StatusOK)
	}
	if service.Terminate(); service.Wait() != 0 {
		t.Errorf("it did not stop cleanly: %s", service.Log())
	}
}
