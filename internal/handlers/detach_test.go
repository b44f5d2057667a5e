package handlers_test

import (
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"example.com/pig/api"
	"example.com/pig/internal/app"
	"example.com/pig/internal/pigtest"
)

func identities(who *pigtest.Client) []api.Identity {
	return pigtest.Read[api.IdentityList](who.Get(me + "/identities")).Items
}

func detach(who *pigtest.Client, identity api.Identity) pigtest.Reply {
	return who.Do("DELETE", me+"/identities/"+identity.ID, "")
}

// signedIn gives 200 for each device that is signed in, and 401 for each that is not.
func signedIn(devices ...*pigtest.Client) []int {
	return each(devices, func(device *pigtest.Client) int { return device.Get(me).Status })
}

func TestDetachingASignInEndsAllThatCameByIt(t *testing.T) {
	withProvider(t, func(t *testing.T, s *service, p *provider) {
		ofSibling := p.token(jwt.MapClaims{"sub": "sibling"})
		alice := s.player("Alice")
		attaching := s.withToken(signIn(alice, ofSibling))
		s.pass(time.Second)
		signIn(alice, p.token(nil)).Want(200)
		byHerOwn := s.withToken(signIn(s.anyone, p.token(nil)))

		sibling := s.withToken(signIn(s.anyone, ofSibling))
		sibling = s.withToken(sibling.Post(me+"/token", ""))
		added := s.withToken(sibling.Post(tokens, ""))
		linked := s.withToken(s.useLink(linkCode(added)))
		code, unusedLink := recoveryCode(linked), linkCode(linked)
		recovered := s.withToken(s.useLink(code))
		unusedToken := s.withToken(recovered.Post(me+"/token", ""))
		game := alice.Launch(atTable)
		stream := sibling.Watch(game.ID, game.Version)

		listed := identities(alice)
		equal(t, each(listed, func(i api.Identity) string { return i.Subject }), []string{"sibling", "alice"})
		detach(s.player("Stranger"), listed[0]).Refused(404, "not_found")
		detach(attaching, listed[0]).Want(204)
		detach(attaching, listed[0]).Refused(404, "not_found")

		equal(t, signedIn(alice, attaching, byHerOwn), []int{200, 200, 200})
		equal(t, signedIn(sibling, added, linked, recovered, unusedToken), []int{401, 401, 401, 401, 401})
		s.useLink(code).Refused(401, "unauthenticated")
		s.useLink(unusedLink).Refused(401, "unauthenticated")
		_, err := stream.Next()
		equal(t, errors.Is(err, io.EOF), true)
		equal(t, identities(alice), listed[1:])
		equal(t, len(pigtest.Read[api.PlayerRecordPage](s.operator().Get("/v1/operator/players?q=sibling")).Items), 0)
		equal(t, s.withToken(signIn(s.anyone, ofSibling)).ID == alice.ID, false)
	})
}

func TestDetachingSparesTheCallerOnlyAsTheLastWayIn(t *testing.T) {
	withProvider(t, func(t *testing.T, s *service, p *provider) {
		phone, tablet := s.withToken(signIn(s.anyone, p.token(nil))), s.withToken(signIn(s.anyone, p.token(nil)))
		detach(phone, identities(phone)[0]).Want(204)
		equal(t, signedIn(phone, tablet), []int{200, 401})

		code := recoveryCode(phone)
		signIn(phone, p.token(nil)).Want(200)
		tablet = s.withToken(signIn(s.anyone, p.token(nil)))
		detach(tablet, identities(tablet)[0]).Want(204)
		equal(t, signedIn(phone, tablet), []int{200, 401})
		s.useLink(code).Want(200)
	})
}

func TestNoSignInSlipsPastADetachment(t *testing.T) {
	withProvider(t, func(t *testing.T, s *service, p *provider) {
		for round := range 10 {
			alice, idToken := s.player("Alice"), p.token(jwt.MapClaims{"sub": fmt.Sprint(round)})
			signIn(alice, idToken).Want(200)
			identity := identities(alice)[0]
			replies := atOnce(6, func(i int) pigtest.Reply {
				if i == 3 {
					return detach(alice, identity)
				}
				return signIn(s.anyone, idToken)
			})
			replies[3].Want(204)
			equal(t, len(devices(alice)), 2)
		}
	})
}

func TestDetachingSignsOutOlderDevicesThatMayHaveComeByTheSignIn(t *testing.T) {
	withProvider(t, func(t *testing.T, s *service, p *provider) {
		before := s.player("Alice")
		s.pass(time.Second)
		attaching := s.withToken(signIn(before, p.token(nil)))
		sibling := s.withToken(signIn(s.anyone, p.token(nil)))
		// This is how the migration leaves devices, whose origin the last release did not record.
		pigtest.Exec(t, s.config.Database, "UPDATE tokens SET identity_id = '', untraced_at = created_at")
		s.pass(time.Second)
		ofBefore, ofSibling := s.withToken(before.Post(tokens, "")), s.withToken(sibling.Post(tokens, ""))

		signIn(before, p.token(jwt.MapClaims{"sub": "later"})).Want(200)
		detach(before, identities(before)[1]).Want(204)
		equal(t, signedIn(attaching, sibling, ofSibling), []int{200, 200, 200})

		detach(attaching, identities(before)[0]).Want(204)
		equal(t, signedIn(before, ofBefore, attaching, sibling, ofSibling), []int{200, 200, 200, 401, 401})
	})
}

func TestTheMigrationMarksDevicesOfUnknownOrigin(t *testing.T) {
	was := vectors[recording](t, formats+"format-2.json")[0]
	pigtest.Databases(t, func(t *testing.T, database string) {
		loadFormat(t, formats+"format-2", database)
		pigtest.Exec(t, database, `INSERT INTO identities SELECT 'operator', 'alice', player_id, created_at
			FROM tokens JOIN players ON players.id = player_id WHERE name = 'Alice'`)
		s := open(t, database, func(c *app.Config) { c.Now = func() time.Time { return was.At } })
		older := pigtest.NewClient(t, s.URL, was.Token)
		link := s.operatorLink(pigtest.Read[api.Player](older.Get(me)).ID)
		newer := s.withToken(s.useLink(pigtest.Read[api.Link](link).Code))
		detach(newer, identities(newer)[0]).Want(204)
		equal(t, signedIn(older, newer), []int{401, 200})
	})
}
