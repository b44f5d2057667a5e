//go:build browser

package browser_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"example.com/pig/internal/pigtest"
)

func TestAWholeGameInFirefox(t *testing.T) {
	b := openFirefox(t)
	b.setUp("Pass and play", 7, "Alice", "Ben")
	b.tap("Start game")
	b.playOut()
	b.wantServersSheet()
	b.see(".fairness", "Yes")
	b.see(".review", "Costliest decisions")
	b.audit("the end of a game in Firefox")

	b.tap("New game", "Keep score", "Start game", "Rolled 3", "Rolled 2", "Hold")
	b.fill("[name=points]", "0"+firefoxEnter+"4"+firefoxEnter)
	b.see(".finale", "Alice wins! 9 points in 2 rounds.")
}

// firefoxEnter is WebDriver's code for the key.
const firefoxEnter = "\uE006"

// firefox speaks the little of WebDriver BiDi that a game needs. chromedp speaks only Chromium's protocol.
type firefox struct {
	tab     *tab
	socket  *websocket.Conn
	context string
	calls   int
}

type object = map[string]any

func findFirefox(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("PIG_TEST_FIREFOX"), "firefox-esr"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	pigtest.Missing(t, "firefox-esr is not on PATH, and PIG_TEST_FIREFOX does not name a Firefox")
	return ""
}

// newProfile makes a profile that reaches the test's host alone: all else goes to a proxy that refuses it.
func newProfile(t *testing.T) string {
	t.Helper()
	deadEnd := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(deadEnd.Close)
	port := deadEnd.Listener.Addr().(*net.TCPAddr).Port
	var settings strings.Builder
	for name, value := range (object{
		"network.dns.localDomains": host, "network.proxy.no_proxies_on": host, "network.proxy.type": 1,
		"network.proxy.http": "127.0.0.1", "network.proxy.http_port": port,
		"network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": port,
		"network.proxy.failover_direct": false, "network.proxy.allow_bypass": false, "network.trr.mode": 5,
		"dom.security.https_first": false,
	}) {
		fmt.Fprintf(&settings, "user_pref(%q, %#v);\n", name, value)
	}
	profile := t.TempDir()
	pigtest.Check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings.String()), 0o600))
	return profile
}

// openFirefox starts a server and a Firefox, and opens the first page. An error in the console fails the test.
func openFirefox(t *testing.T) *tab {
	t.Helper()
	path := findFirefox(t)
	t.Parallel()
	server := pigtest.Serve(t, pigtest.Options{})
	profile := newProfile(t)
	browser := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	browser.Env = append(os.Environ(), "HOME="+profile)
	pigtest.Check(t, browser.Start())
	b := &tab{t: t, origin: strings.Replace(server.URL, "127.0.0.1", host, 1), server: pigtest.NewClient(t, server.URL, "")}
	f := &firefox{tab: b}
	b.firefox = f
	t.Cleanup(func() {
		// It is asked to close, since one that is killed leaves processes that still write to the profile.
		if f.socket == nil || f.socket.WriteJSON(object{"id": 0, "method": "browser.close", "params": object{}}) != nil {
			_ = browser.Process.Kill()
		}
		defer time.AfterFunc(time.Minute, func() { _ = browser.Process.Kill() }).Stop()
		_ = browser.Wait()
		for _, fault := range b.faults {
			t.Error(fault)
		}
	})

	var listening struct {
		Port int `json:"ws_port"`
	}
	pigtest.Eventually(t, "Firefox listens", func() bool {
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(text, &listening) == nil
	})
	socket, reply, err := websocket.DefaultDialer.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", listening.Port), nil)
	pigtest.Check(t, err)
	pigtest.Check(t, reply.Body.Close())
	f.socket = socket
	f.call("session.new", object{"capabilities": object{}})
	var created struct{ Context string }
	pigtest.Check(t, json.Unmarshal(f.call("browsingContext.create", object{"type": "tab"}), &created))
	f.context = created.Context
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{f.context}})
	f.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": phone.width, "height": phone.height}})
	f.call("browsingContext.navigate", object{"context": f.context, "url": b.origin, "wait": "complete"})
	return b
}

// call sends a command, and reads events until its answer comes.
func (f *firefox) call(method string, params object) json.RawMessage {
	t := f.tab.t
	t.Helper()
	f.calls++
	pigtest.Check(t, f.socket.WriteJSON(object{"id": f.calls, "method": method, "params": params}))
	pigtest.Check(t, f.socket.SetReadDeadline(time.Now().Add(2*time.Minute)))
	for {
		var message struct {
			ID            int
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Level, Text string }
		}
		pigtest.Check(t, f.socket.ReadJSON(&message))
		switch {
		case message.Type == "error":
			t.Fatalf("%s: %s", method, message.Message)
		case message.Params.Level == "error":
			f.tab.fault("in the console: " + message.Params.Text)
		case message.ID == f.calls:
			return message.Result
		}
	}
}

// evaluate gives a script's value as JSON.
func (f *firefox) evaluate(script string) []byte {
	t := f.tab.t
	t.Helper()
	target := object{"context": f.context}
	var outcome struct {
		Result           object
		ExceptionDetails struct{ Text string }
	}
	read := func(reply json.RawMessage) {
		outcome.Result = nil
		pigtest.Check(t, json.Unmarshal(reply, &outcome))
		if outcome.ExceptionDetails.Text != "" {
			t.Fatalf("a script failed: %s", outcome.ExceptionDetails.Text)
		}
	}
	read(f.call("script.evaluate", object{"expression": script, "target": target, "awaitPromise": true}))
	read(f.call("script.callFunction", object{
		"functionDeclaration": "(value) => JSON.stringify(value ?? null)", "arguments": []object{outcome.Result}, "target": target, "awaitPromise": false,
	}))
	return fmt.Append(nil, outcome.Result["value"])
}

func (f *firefox) perform(kind string, actions []object) {
	f.tab.t.Helper()
	f.call("input.performActions", object{"context": f.context, "actions": []object{{"type": kind, "id": kind, "actions": actions}}})
}

func (f *firefox) click(x, y float64) {
	f.tab.t.Helper()
	f.perform("pointer", []object{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(keys string) {
	f.tab.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions)
}
