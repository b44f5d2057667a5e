package middleware

import (
	"net/http"
	"testing"

	"example.com/pig/internal/pigtest"
)

const key = "Idempotency-Key"

func TestAFingerprintChangesOnlyWithWhatIsAsked(t *testing.T) {
	const (
		target = "/v1/a?limit=1&text=a+b"
		body   = `{"a":1,"b":{"c":[1,2],"d":"é"}}`
	)
	g := guard(t, "")
	first := g.pass(g.request(target, body, key, "k")).Fingerprint
	for _, c := range []struct {
		change, target, body, ifMatch string
		isSame                        bool
	}{
		{"the order of fields", target, `{"b":{"d":"é","c":[1,2]},"a":1}`, "", true},
		{"spaces and escapes", target, "{ \"a\": 1,\n\t" + `"b": {"c": [1, 2], "d": "\u00e9"} }`, "", true},
		{"the query's order and escapes", "/v1/a?text=a%20b&limit=1", body, "", true},
		{"the path", "/v1/b?limit=1&text=a+b", body, "", false},
		{"the query", "/v1/a?limit=2&text=a+b", body, "", false},
		{"If-Match", target, body, `"3"`, false},
		{"a value", target, `{"a":2,"b":{"c":[1,2],"d":"é"}}`, "", false},
		{"the order of a list", target, `{"a":1,"b":{"c":[2,1],"d":"é"}}`, "", false},
	} {
		again := g.pass(g.request(c.target, c.body, key, "k", "If-Match", c.ifMatch)).Fingerprint
		if isSame := again == first; isSame != c.isSame {
			t.Errorf("after a change of %s, the fingerprint is the same: %v", c.change, isSame)
		}
	}

	post, put := g.request(target, body), g.request(target, body)
	put.Method = http.MethodPut
	if fingerprint(post, nil) == fingerprint(put, nil) {
		t.Error("the method is no part of the fingerprint")
	}
}

func TestOnlyAPairOfQuotesIsTakenOffAKey(t *testing.T) {
	g := guard(t, "")
	for sent, want := range map[string]string{`k`: `k`, `"k"`: `k`, `"k`: `"k`, `k"`: `k"`, `""`: `""`, `"`: `"`} {
		pigtest.Equal(t, g.pass(g.request("/v1/a", "{}", key, sent)).Text, want)
	}
	bare, quoted := g.pass(g.request("/v1/a", "{}", key, `k`)), g.pass(g.request("/v1/a", "{}", key, `"k"`))
	pigtest.Equal(t, quoted, bare)
}

func TestARequestHasNoKeyWithoutTheHeaderOrACaller(t *testing.T) {
	g := guard(t, "")
	pigtest.Equal(t, g.pass(g.request("/v1/a", "{}")), nil)
	pigtest.Equal(t, g.pass(g.request("/v1/a", "{}", key, "k", "Authorization", "")), nil)
}
