package test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/pig/internal/pigtest"
)

// BenchmarkWebhookPace offers moves at a steady rate, in many games, with an operator's webhook for
// every event. Each move is one event. The webhook keeps up if little is left to send when the moves end.
func BenchmarkWebhookPace(b *testing.B) {
	const (
		players, games = 50, 10 // games for each player
		length         = 10 * time.Second
	)
	for _, load := range []struct {
		name     string
		receiver time.Duration
		rate     int
	}{{"50ms-receiver", 50 * time.Millisecond, 500}, {"instant-receiver", 0, 2000}} {
		for database, newDatabase := range map[string]func(testing.TB) string{"sqlite": pigtest.SQLiteFile, "postgres": pigtest.PostgresURL} {
			b.Run(load.name+"/"+database, func(b *testing.B) {
				var delivered atomic.Int64
				receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
					_, _ = io.Copy(io.Discard, r.Body)
					time.Sleep(load.receiver)
					delivered.Add(1)
				}))
				defer receiver.Close()
				service := pigtest.Serve(b, pigtest.Options{
					Database: newDatabase(b), Env: []string{"PIG_OPERATOR_KEY=" + operatorKey, "PIG_WEBHOOK_ALLOW=127.0.0.1"},
				})
				host := pigtest.NewPlayer(b, service.URL, "Host")
				var ids [players * games]string
				for i := range ids {
					ids[i] = host.Launch(`{"rules":{"dice":"table"},"seats":[{"name":"Alice"},{"name":"Ben"}]}`).ID
				}
				pigtest.NewClient(b, service.URL, operatorKey).Post("/v1/webhooks", fmt.Sprintf(`{"url": %q}`, receiver.URL)).Want(201)

				moves := load.rate * int(length.Seconds())
				var playing, catchingUp time.Duration
				for b.Loop() {
					delivered.Store(0)
					began := time.Now()
					var movers sync.WaitGroup
					for player := range players {
						connection := dial(b, service.URL)
						movers.Go(func() {
							for move := player; move < moves; move += players {
								time.Sleep(time.Until(began.Add(length * time.Duration(move) / time.Duration(moves))))
								rollTwo(connection, ids[move%len(ids)], host.Token)
							}
						})
					}
					movers.Wait()
					playing = max(playing, time.Since(began))
					ended := time.Now()
					pigtest.Eventually(b, "all is delivered", func() bool { return delivered.Load() >= int64(moves) })
					catchingUp = max(catchingUp, time.Since(ended))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(moves)/playing.Seconds(), "moves/s")
				b.ReportMetric(catchingUp.Seconds()*1000, "ms-behind")
			})
		}
	}
}
