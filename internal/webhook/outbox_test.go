package webhook_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/repo/repotest"
	"example.com/pig/internal/webhook"
	"example.com/pig/metrics"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// office is the webhooks of a real database, one owner, and a receiver. Nothing is sent until run is called.
type office struct {
	*webhook.Webhooks
	t        *testing.T
	database string
	store    *repo.Store
	clock    *repotest.Clock
	owner    string
	url      string

	mu       sync.Mutex
	received []received
	// answer, if set, writes the receiver's reply.
	answer func(w http.ResponseWriter)
}

type received struct {
	api.Event
	header http.Header
	body   []byte
}

func onEach(t *testing.T, test func(t *testing.T, o *office)) {
	t.Parallel()
	pigtest.Databases(t, func(t *testing.T, database string) {
		o := &office{t: t, database: database, clock: &repotest.Clock{}}
		o.store = repotest.Open(t, database, o.clock)
		o.owner = repotest.NewPlayer(t, o.store, "Owner")
		o.Webhooks = webhook.New(webhook.Config{
			Store:   webhook.Stores{Webhooks: o.store.Webhooks, Games: o.store.Games, Accounts: o.store.Accounts},
			Metrics: metrics.New("test").Webhooks, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Now: o.clock.Now,
			Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}, Quotas: true,
		})
		receiver := httptest.NewServer(o)
		t.Cleanup(receiver.Close)
		o.url = receiver.URL
		test(t, o)
	})
}

func (o *office) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	got := received{header: request.Header}
	got.body, _ = io.ReadAll(request.Body)
	if err := json.Unmarshal(got.body, &got.Event); err != nil {
		o.t.Error(err)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.received = append(o.received, got)
	if o.answer != nil {
		o.answer(w)
		o.answer = nil
	}
}

func (o *office) answerOnce(answer func(w http.ResponseWriter)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.answer = answer
}

func (o *office) run() {
	var running sync.WaitGroup
	running.Go(func() { o.Run(o.t.Context()) })
	o.t.Cleanup(running.Wait)
}

func (o *office) await(n int) (all []received) {
	o.t.Helper()
	pigtest.Eventually(o.t, fmt.Sprint(n, " deliveries have come"), func() bool {
		o.mu.Lock()
		defer o.mu.Unlock()
		all = slices.Clone(o.received)
		return len(all) >= n
	})
	return all
}

func (o *office) subscribe(types ...string) *domain.Webhook {
	o.t.Helper()
	hook, err := o.Create(o.t.Context(), o.owner, webhook.Settings{URL: &o.url, Types: types}, nil)
	pigtest.Check(o.t, err)
	return hook
}

// save stores a game in one change, as an import does: its launch, then turns of one roll each.
func (o *office) save(turns int) *repo.Game {
	o.t.Helper()
	setup := domain.Setup{HostID: o.owner, Rules: domain.DefaultRules(), Seats: []domain.Seat{{Kind: domain.LocalSeat, Name: "A"}}}
	setup.Rules.Dice = domain.TableDice
	commands := []domain.Command{domain.Create{ID: o.store.NewID(), Setup: setup}}
	commands = append(commands, slices.Repeat([]domain.Command{domain.Roll{Faces: []int{1}}}, turns)...)
	step := repo.Step{After: &repo.Game{}}
	for _, command := range append(commands, domain.Resign{}) {
		events, err := domain.Decide(step.After.Game, command, o.clock.Now(), nil)
		pigtest.Check(o.t, err)
		step.After, step.Events = step.After.Then(events), append(step.Events, events...)
	}
	pigtest.Check(o.t, o.store.Games.Save(o.t.Context(), &repo.Change{Steps: []repo.Step{step}}))
	return step.After
}

// log reads all of a webhook's deliveries, oldest first.
func (o *office) log(hook *domain.Webhook, pageSize int) (all []*domain.Delivery) {
	o.t.Helper()
	for cursor := ""; ; {
		page, next, err := o.Deliveries(o.t.Context(), o.owner, hook.ID, cursor, pageSize)
		pigtest.Check(o.t, err)
		all, cursor = append(all, page...), next
		if next == "" {
			slices.Reverse(all)
			return all
		}
	}
}

func (o *office) backlog() int {
	census, err := o.store.Census(o.t.Context())
	pigtest.Check(o.t, err)
	return census.Backlog
}

func (o *office) query(sql string) string { return pigtest.QueryText(o.t, o.database, sql) }

func versions(log []*domain.Delivery) (all []int) {
	for _, delivery := range log {
		all = append(all, delivery.Version)
	}
	return all
}

func TestALongGameCostsOneRowForEachWebhookAndIsAllInTheLog(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		all, ends := o.subscribe(), o.subscribe("game_started", "resigned")
		for range 18 {
			o.subscribe("turn_ended")
		}
		game := o.save(5000)
		if rows := o.query("SELECT (SELECT COUNT(*) FROM outbox) || ' ' || (SELECT COUNT(*) FROM deliveries)"); rows != "1 0" {
			t.Errorf("the change wrote these messages and deliveries: %s", rows)
		}
		log := o.log(all, 999)
		if rows, backlog := o.query("SELECT COUNT(*) FROM deliveries"), o.backlog(); rows != "20" || backlog != game.Version+2+18*5000 {
			t.Errorf("%s rows stand for %d deliveries", rows, backlog)
		}
		if len(log) != game.Version || !slices.IsSorted(versions(log)) || log[2].Type != domain.Rolled || log[2].Status != domain.Pending {
			t.Errorf("the log has %d deliveries, and the third is %+v", len(log), log[2])
		}
		if got := versions(o.log(ends, 1)); !slices.Equal(got, []int{2, game.Version - 1}) {
			t.Errorf("the filtered log has %v", got)
		}
		if _, err := o.Retry(t.Context(), o.owner, all.ID, log[77].ID, nil); err != nil {
			t.Errorf("a delivery that waits cannot be retried: %v", err)
		}
		notWanted := o.log(ends, 1)[0].ID + "0"
		if _, err := o.Retry(t.Context(), o.owner, ends.ID, notWanted, nil); domain.CodeOf(err) != domain.NotFound {
			t.Errorf("an event that the webhook does not take gave %v", err)
		}
	})
}

func TestALongGameIsSentInOrderAndLoggedAsItGoes(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		hook := o.subscribe("turn_ended", "game_abandoned")
		o.save(72) // 73 deliveries, so that the last run is of one
		before := o.log(hook, 10)
		o.run()
		var sent []int
		for i, got := range o.await(73) {
			sent = append(sent, got.Version)
			if id := got.header.Get("Webhook-Id"); id != before[i].ID {
				t.Fatalf("delivery %d came as %s, and was logged as %s", i, id, before[i].ID)
			}
		}
		pigtest.Eventually(t, "the queue is gone", func() bool { return o.query("SELECT COUNT(*) FROM queues") == "0" })
		after := o.log(hook, 10)
		undelivered := slices.ContainsFunc(after, func(d *domain.Delivery) bool { return d.Status != domain.Delivered || d.Attempts != 1 })
		if !slices.Equal(sent, versions(before)) || !slices.Equal(sent, versions(after)) || undelivered {
			t.Errorf("sent %v\nlogged %v", sent, versions(after))
		}
	})
}

func TestChangingOrDeletingAWebhookTouchesNoDelivery(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		const games = 520 // more than one chunk
		hook, doomed := o.subscribe("game_created"), o.subscribe("game_started")
		var saving sync.WaitGroup
		for range games {
			saving.Go(func() { o.save(0) })
		}
		saving.Wait()
		const untouched = "SELECT COUNT(*) FROM deliveries WHERE status = 'pending' AND next_try_at = 0 AND revision = 0"
		_, err := o.Update(t.Context(), o.owner, hook.ID, webhook.Settings{Enabled: new(false)})
		pigtest.Check(t, err)
		pigtest.Check(t, o.Delete(t.Context(), o.owner, doomed.ID))
		if rows := o.query(untouched); rows != fmt.Sprint(2*games) || o.backlog() != 0 {
			t.Errorf("%s deliveries are untouched, and the backlog is %d", rows, o.backlog())
		}

		pigtest.Check(t, o.store.Sweep(t.Context()))
		o.run()
		o.subscribe("resigned")
		o.save(0)
		o.await(1) // so the others have had their chance
		pigtest.Eventually(t, "it is recorded", func() bool { return o.backlog() == 0 })
		if rows := o.query(untouched); rows != fmt.Sprint(games) || len(o.await(0)) != 1 {
			t.Errorf("after the sweep %s deliveries are left, and %d were sent", rows, len(o.await(0)))
		}
		_, err = o.Update(t.Context(), o.owner, hook.ID, webhook.Settings{Enabled: new(true)})
		pigtest.Check(t, err)
		o.await(1 + games)
	})
}

func TestRetryAfterHoldsBackEveryGameOfTheReceiver(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		const pause = 30 * time.Hour
		hook := o.subscribe("game_created")
		o.run()
		for i, header := range []func() string{
			func() string { return fmt.Sprint(pause.Seconds()) },
			func() string { return o.clock.Now().Add(pause).Format(http.TimeFormat) },
		} {
			o.answerOnce(func(w http.ResponseWriter) {
				w.Header().Set("Retry-After", header())
				w.WriteHeader(http.StatusTooManyRequests)
			})
			o.save(0)
			pigtest.Eventually(t, "the refusal is recorded", func() bool { return o.log(hook, 50)[2*i].Attempts == 1 })
			o.save(0)
			until := o.clock.Now().Add(pause)
			for _, delivery := range o.log(hook, 50)[2*i:] {
				if !delivery.NextTryAt.Equal(until) {
					t.Errorf("%+v should wait until %v", delivery, until)
				}
			}
			o.clock.Pass(pause - time.Second)
			if due, _, err := o.store.Webhooks.Due(t.Context()); len(due) > 0 || err != nil || len(o.await(0)) != 3*i+1 {
				t.Errorf("before the pause is over %v is due, and %d requests have come: %v", due, len(o.await(0)), err)
			}
			o.clock.Pass(time.Second)
			o.await(3 * (i + 1))
			pigtest.Eventually(t, "all is delivered", func() bool { return o.backlog() == 0 })
		}
	})
}

func TestAnOldSecretSignsForADay(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		hook := o.subscribe("game_created")
		secrets := []string{webhook.Secret(hook)}
		for i := range 5 {
			key := &domain.IdempotencyKey{AccountID: o.owner, Text: fmt.Sprint(i)}
			rotated, err := o.Rotate(t.Context(), o.owner, hook.ID, key)
			pigtest.Check(t, err)
			again, err := o.Rotate(t.Context(), o.owner, hook.ID, key)
			if err != nil || webhook.Secret(again) != webhook.Secret(rotated) {
				t.Errorf("a repeat rotated again: %v", err)
			}
			secrets = append(secrets, webhook.Secret(rotated))
		}
		o.run()
		for i, want := range []string{"[false true true true true true]", "[false false false false false true]"} {
			o.save(0)
			got := o.await(i + 1)[i]
			var verifies []bool
			for _, secret := range secrets {
				checker, err := standardwebhooks.NewWebhook(secret)
				pigtest.Check(t, err)
				verifies = append(verifies, checker.VerifyIgnoringTimestamp(got.body, got.header) == nil)
			}
			if fmt.Sprint(verifies) != want {
				t.Errorf("the secrets, oldest first, verify %v, want %s", verifies, want)
			}
			pigtest.Eventually(t, "it is recorded", func() bool { return o.backlog() == 0 })
			o.clock.Pass(24 * time.Hour)
		}
	})
}

func TestTheOperatorsQuotaHoldsForRequestsAtOnce(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		var creating sync.WaitGroup
		for range 40 {
			creating.Go(func() { _, _ = o.Create(t.Context(), "", webhook.Settings{URL: &o.url}, nil) })
		}
		creating.Wait()
		if hooks, err := o.List(t.Context(), ""); len(hooks) != domain.MaxWebhooks {
			t.Errorf("there are %d webhooks: %v", len(hooks), err)
		}
	})
}

func TestTooManyRequestsPausesAWebhookEvenWithNoRetryAfter(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		hook := o.subscribe("game_created")
		o.run()
		o.answerOnce(func(w http.ResponseWriter) { w.WriteHeader(http.StatusTooManyRequests) })
		o.save(0)
		pigtest.Eventually(t, "the refusal is recorded", func() bool { return o.log(hook, 50)[0].Attempts == 1 })
		o.save(0)
		if other := o.log(hook, 50)[1]; other.Attempts != 0 || !other.NextTryAt.Equal(o.clock.Now().Add(5*time.Second)) {
			t.Errorf("the other game's delivery is %+v", other)
		}
		o.clock.Pass(5 * time.Second)
		o.await(3)
	})
}

func TestAChangeThatNobodyWantsLeavesNoMessage(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		o.subscribe("game_finished")
		off := o.subscribe()
		_, err := o.Update(t.Context(), o.owner, off.ID, webhook.Settings{Enabled: new(false)})
		pigtest.Check(t, err)
		o.save(3)
		if rows := o.query("SELECT COUNT(*) FROM outbox"); rows != "0" {
			t.Errorf("there are %s messages", rows)
		}
	})
}

func TestAWebhookGetsWhatHappenedWhileItWasOnHoweverLateThatIsFannedOut(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		switchTo := func(hook *domain.Webhook, on bool) {
			_, err := o.Update(t.Context(), o.owner, hook.ID, webhook.Settings{Enabled: &on})
			pigtest.Check(t, err)
		}
		always := o.subscribe("game_created")
		o.save(0)
		hook := o.subscribe("game_created")
		first := o.save(0)
		switchTo(hook, false)
		o.save(0)
		switchTo(hook, true)
		second := o.save(0)
		log := o.log(hook, 50)
		if len(log) != 2 || log[0].GameID != first.ID || log[1].GameID != second.ID || len(o.log(always, 50)) != 4 {
			t.Errorf("the log is %+v", log)
		}
	})
}

func TestAWideMessageReachesEveryWebhookOfEveryInvitedAccount(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		const accounts, hooks = 15, domain.MaxWebhooks // more rows than one transaction makes
		var seats []domain.Seat
		for range accounts {
			o.owner = repotest.NewPlayer(t, o.store, "Guest")
			seats = append(seats, domain.Seat{Kind: domain.OpenSeat, AccountID: o.owner})
			for range hooks {
				o.subscribe()
			}
		}
		setup := domain.Setup{HostID: repotest.NewPlayer(t, o.store, "Host"), Rules: domain.DefaultRules(), Seats: seats}
		setup.Rules.Dice = domain.TableDice
		var before *repo.Game
		for _, command := range []domain.Command{domain.Create{ID: o.store.NewID(), Setup: setup}, domain.Abandon{Reason: domain.ByHost}} {
			game := cmp.Or(before, &repo.Game{})
			events, err := domain.Decide(game.Game, command, o.clock.Now(), nil)
			pigtest.Check(t, err)
			step := repo.Step{Before: before, After: game.Then(events), Events: events}
			pigtest.Check(t, o.store.Games.Save(t.Context(), &repo.Change{Steps: []repo.Step{step}}))
			before = step.After
		}
		if rows := o.query("SELECT COUNT(*) FROM outbox WHERE is_wide"); rows != "2" {
			t.Errorf("two changes left %s wide messages", rows)
		}
		o.run()
		byWebhook := map[string][]int{}
		for _, got := range o.await(2 * accounts * hooks) {
			hook := strings.Split(got.header.Get("Webhook-Id"), "_")[1]
			byWebhook[hook] = append(byWebhook[hook], got.Version)
		}
		for hook, got := range byWebhook {
			if !slices.Equal(got, []int{1, 2}) {
				t.Errorf("webhook %s got versions %v", hook, got)
			}
		}
	})
}

func TestHangingReceiversLeaveRoomForAnotherAccount(t *testing.T) {
	onEach(t, func(t *testing.T, o *office) {
		var hanging atomic.Int32
		receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			hanging.Add(1)
			<-t.Context().Done()
		}))
		t.Cleanup(receiver.Close)
		bystander, url := o.owner, o.url
		o.owner, o.url = repotest.NewPlayer(t, o.store, "Other"), receiver.URL
		for range domain.MaxWebhooks {
			o.subscribe("game_created")
		}
		for range 8 {
			o.save(0)
		}
		o.run()
		pigtest.Eventually(t, "the account has its share", func() bool { return hanging.Load() >= 31 })
		o.owner, o.url = bystander, url
		o.subscribe("game_created")
		o.save(0)
		o.await(1)
		if got := hanging.Load(); got > 32 {
			t.Errorf("one account has %d requests open", got)
		}
	})
}
