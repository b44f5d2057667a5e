package simulation

import "time"

// invariants are what must always be true. Each is made anew for a run, so that it can keep notes.
var invariants = []func(*world) invariant{
	movesStayAndHappenOnce,
	copiesEqualTheGames,
	resultsEqualTheGames,
	totalsEqualARecount,
	metricsEqualARecount,
	ratingPointsOnlyPass,
	leavingIsLosing,
	rulesWereSeen,
	nobodyAwayIsSeated,
	namesNameOneThing,
	actionsAreWhatIsAccepted,
	whatWasTakenIsUseless,
	secretsAreKept,
	leaguesStayPrivate,
	closedRoundsStay,
}

// An invariant sets those of these checks that it needs.
type invariant struct {
	// onReply sees every reply, and all that streams and webhooks bring.
	onReply func(reply) error
	// afterStep runs whenever the world has looked at the games again.
	afterStep func() error
	// inTheEnd runs every few steps. It may fail for a while, as when a webhook is on its way.
	inTheEnd func() error
}

// hangLimit only stops a run that waits for something which will never happen.
const hangLimit = 20 * time.Second

func (w *world) hear(r reply) {
	for _, each := range w.invariants {
		if each.onReply != nil {
			w.must(each.onReply(r))
		}
	}
}

// check looks at the games and checks them. It follows whatever may have changed one.
func (w *world) check() {
	if w.t.Failed() { // the service has logged an error, or a reply was not to the contract
		w.t.FailNow()
	}
	w.eventually(w.look)
	for _, r := range w.pushed.take() {
		w.hear(r)
	}
	for _, each := range w.invariants {
		if each.afterStep != nil {
			w.must(each.afterStep())
		}
	}
}

func (w *world) audit() {
	for _, each := range w.invariants {
		if each.inTheEnd != nil {
			w.eventually(each.inTheEnd)
		}
	}
	w.check()
}

func (w *world) eventually(check func() error) {
	began := time.Now()
	for err := check(); err != nil; err = check() {
		waited := time.Since(began)
		if waited > hangLimit {
			w.must(err)
		}
		time.Sleep(2*time.Millisecond + waited/4)
		w.pass(100 * time.Millisecond) // for what the service has put off, such as a delivery's next attempt
	}
}

func (w *world) must(err error) {
	if err != nil {
		w.t.Fatal(err)
	}
}
