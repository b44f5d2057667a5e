package pigtest

import (
	"net/http"
	"strconv"
	"strings"
)

// Metric gives the value of one series, or for a name without labels the sum of its series. There must be one.
func (c *Client) Metric(name string) (sum float64) {
	c.t.Helper()
	// A connection that stayed open would be among the goroutines of the next scrape.
	page, found := c.Get("/metrics", "Connection", "close").Want(http.StatusOK), false
	for line := range strings.Lines(string(page.Body)) {
		if fields := strings.Fields(line); fields[0] == name || strings.HasPrefix(fields[0], name+"{") {
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			Check(c.t, err)
			sum, found = sum+value, true
		}
	}
	if !found {
		c.t.Fatalf("there is no metric %s", name)
	}
	return sum
}
