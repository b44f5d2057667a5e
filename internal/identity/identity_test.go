package identity_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"example.com/pig/internal/identity"
	"example.com/pig/internal/pigtest"
)

const google = "https://accounts.google.com"

// standIn answers in Google's place, without a network. The tests in package handlers use a whole provider.
type standIn struct{ keys []byte }

func (s standIn) RoundTrip(request *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	reply.Body.Write(s.keys)
	if request.URL.Path != "/keys" {
		reply.Body.Reset()
		fmt.Fprintf(reply.Body, `{"issuer": %q, "jwks_uri": %q}`, google, google+"/keys")
	}
	return reply.Result(), nil
}

func TestGoogleIsOneIssuerWithItsSchemeOrWithout(t *testing.T) {
	key, err := mockoidc.DefaultKeypair()
	pigtest.Check(t, err)
	keys, err := key.JWKS()
	pigtest.Check(t, err)
	verifier := identity.New(identity.Config{Audiences: map[string][]string{google: {"app"}}, Transport: standIn{keys}, Now: time.Now})
	for _, issuer := range []string{google, "accounts.google.com"} {
		token, err := key.SignJWT(jwt.MapClaims{"iss": issuer, "aud": "app", "sub": "1", "exp": time.Now().Add(time.Hour).Unix()})
		pigtest.Check(t, err)
		user, err := verifier.Verify(t.Context(), token, "")
		if err != nil || user != (identity.User{Issuer: google, Subject: "1"}) {
			t.Errorf("%s gave %+v: %v", issuer, user, err)
		}
	}
}
