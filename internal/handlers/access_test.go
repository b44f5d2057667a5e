package handlers_test

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

const accessFile = "testdata/access.txt"

// access is one line of the table.
type access struct {
	// statuses has one for each kind of caller, in the order of the table's heading.
	statuses []int
	request  string
}

// readAccess gives the kinds of caller, and each operation's line.
func readAccess(t *testing.T) (callers []string, lines map[string]access) {
	lines = map[string]access{}
	for text := range strings.Lines(string(readFile(t, accessFile))) {
		fields := strings.Fields(text)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if callers == nil {
			callers = fields[1 : len(fields)-1]
			continue
		}
		if _, isRepeated := lines[fields[0]]; isRepeated || len(fields) <= len(callers) {
			t.Fatalf("this line of %s is repeated or too short: %s", accessFile, text)
		}
		line := access{request: strings.Join(fields[1+len(callers):], " ")}
		for _, field := range fields[1 : 1+len(callers)] {
			status, err := strconv.Atoi(field)
			pigtest.Check(t, err)
			line.statuses = append(line.statuses, status)
		}
		lines[fields[0]] = line
	}
	return callers, lines
}

// route is an operation's place in the contract.
type route struct{ method, path string }

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// request makes the path and the body from a line's request, in which the words have been filled in.
func (r route) request(text string) (path, body string) {
	path = pathParameter.ReplaceAllStringFunc(r.path, func(string) (value string) {
		value, text, _ = strings.Cut(text, " ")
		return value
	})
	if strings.HasPrefix(text, "?") {
		query, rest, _ := strings.Cut(text, " ")
		path, text = path+query, rest
	}
	return path, strings.ReplaceAll(text, `\n`, "\n")
}

// send gives the reply to a request. Of a stream it gives the status alone.
func (r route) send(t *testing.T, who *pigtest.Client, text string) pigtest.Reply {
	path, body := r.request(text)
	switch {
	case strings.HasSuffix(path, "/stream"):
		request, err := http.NewRequestWithContext(t.Context(), r.method, who.URL+path, nil)
		pigtest.Check(t, err)
		if who.Token != "" {
			request.Header.Set("Authorization", "Bearer "+who.Token)
		}
		request.Close = true
		reply, err := http.DefaultClient.Do(request)
		pigtest.Check(t, err)
		pigtest.Check(t, reply.Body.Close())
		return pigtest.Reply{Status: reply.StatusCode}
	case body != "" && body[0] != '{':
		return who.Do(r.method, path, body, "Content-Type", "text/csv")
	default:
		return who.Do(r.method, path, body)
	}
}

func TestEveryRouteAnswersEveryKindOfCallerAsTheTableSays(t *testing.T) {
	s := serve(t)
	callers, lines := readAccess(t)
	contract, err := api.Load()
	pigtest.Check(t, err)
	routes := map[string]route{}
	for path, item := range contract.Paths.Map() {
		for method, operation := range item.Operations() {
			routes[operation.OperationID] = route{method, path}
		}
	}
	for operation, route := range routes {
		if _, isListed := lines[operation]; !isListed {
			t.Errorf("%s %s has no line in %s: add one for %s", route.method, route.path, accessFile, operation)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		operation, _, _ := strings.Cut(name, "/")
		route, exists := routes[operation]
		if !exists {
			t.Fatalf("%s has a line for %s, which is not in the contract", accessFile, operation)
		}
		scene := newScene(s)
		for i, want := range lines[name].statuses {
			reply := route.send(t, scene.caller(callers[i]), scene.fill(lines[name].request))
			if reply.Status != want {
				t.Errorf("%s by %s got %d, want %d: %.300s", name, callers[i], reply.Status, want, reply.Body)
			}
			if reply.Status < http.StatusBadRequest && route.method != http.MethodGet {
				scene = newScene(s) // it has changed, and every caller must meet the same
			}
		}
	}
}
