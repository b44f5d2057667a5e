package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/pig/internal/domain"
)

// Census is the state of the whole database, whichever instance reads it.
type Census struct {
	// Games counts games by variant, then by status.
	Games map[string]map[domain.Status]int
	// Stalled counts games whose timeout or bot's move is late.
	Stalled int
	// Backlog counts deliveries that wait to be sent, and BacklogAge is the age of the oldest.
	Backlog    int
	BacklogAge time.Duration
}

// WatchDatabase exports a census, taken at each scrape, and whether the database can be written.
// Reading them from the database keeps the gauges right after a restart.
func (m *Metrics) WatchDatabase(census func(context.Context) (Census, error), writable func(context.Context) error) {
	const shared = " Every instance reports the whole database: take the max, not the sum."
	m.registry.MustRegister(&censusCollector{
		census: census, writable: writable,
		up:      prometheus.NewDesc("pig_database_up", "1 if this instance can read and write the database.", nil, nil),
		games:   prometheus.NewDesc("pig_games", "Games stored."+shared, []string{"status", "variant"}, nil),
		stalled: prometheus.NewDesc("pig_stalled_games", "Games whose timeout or bot's move is more than 30 seconds late."+shared, nil, nil),
		backlog: prometheus.NewDesc("pig_webhook_backlog", "Deliveries that wait to be sent."+shared, nil, nil),
		age:     prometheus.NewDesc("pig_webhook_backlog_age_seconds", "Age of the oldest delivery that waits."+shared, nil, nil),
	})
}

type censusCollector struct {
	census                           func(context.Context) (Census, error)
	writable                         func(context.Context) error
	up, games, stalled, backlog, age *prometheus.Desc
}

func (c *censusCollector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{c.up, c.games, c.stalled, c.backlog, c.age} {
		out <- desc
	}
}

func (c *censusCollector) Collect(out chan<- prometheus.Metric) {
	send := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	ctx := context.Background()
	census, err := c.census(ctx)
	if err != nil || c.writable(ctx) != nil {
		send(c.up, 0)
	} else {
		send(c.up, 1)
	}
	if err != nil {
		return // a gap in a graph is truer than a zero
	}
	for _, variant := range domain.Variants() {
		for _, status := range domain.Statuses() {
			send(c.games, float64(census.Games[variant.Key][status]), string(status), variant.Key)
		}
	}
	send(c.stalled, float64(census.Stalled))
	send(c.backlog, float64(census.Backlog))
	send(c.age, census.BacklogAge.Seconds())
}
