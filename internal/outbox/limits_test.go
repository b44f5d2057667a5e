package outbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/pig/internal/repo"
)

func hookOf(owner, number int64, host string) repo.Receiver {
	return repo.Receiver{Key: 100*owner + number, Owner: owner, URL: "https://" + host + "/pig"}
}

func TestANewcomerFindsRoomBesideAHundredAccountsWhoseReceiversHang(t *testing.T) {
	room := New(Config{}).room()
	for owner := int64(1); owner <= 100; owner++ {
		for number := range int64(20) {
			hook := hookOf(owner, number, "hangs.example")
			room.Take(hook, room.For(hook))
		}
	}
	if got := room.For(hookOf(101, 0, "example.com")); got < 1 {
		t.Errorf("the newcomer may have %d leases", got)
	}
	if got := room.For(hookOf(0, 0, "example.com")); got != sendersPerOperatorWebhook {
		t.Errorf("the operator may have %d leases", got)
	}
}

// spend makes attempts for as long as they are allowed.
func spend(r *rates, hook repo.Receiver) (attempts int) {
	for ; r.left(hook, nil) > 0; attempts++ {
		r.take(hook)
	}
	return attempts
}

func TestAnAccountsWebhooksShareOneRate(t *testing.T) {
	r := newRates(true)
	first, second := spend(r, hookOf(1, 0, "a.example")), spend(r, hookOf(1, 1, "b.example"))
	if first < accountBurst || second > accountBurst/2 || r.left(hookOf(2, 0, "b.example"), nil) < 1 {
		t.Errorf("the first webhook got %d attempts, and the second %d", first, second)
	}
}

func TestBusyAccountsLeaveSomeOfTheirDestinationsRateToAQuietOne(t *testing.T) {
	r := newRates(true)
	attempts := 0
	for isBusy := true; isBusy; {
		isBusy = false
		for owner := int64(1); owner <= 10; owner++ {
			if hook := hookOf(owner, 0, "example.com"); r.left(hook, nil) > 0 {
				r.take(hook)
				attempts, isBusy = attempts+1, true
			}
		}
	}
	if quiet := r.left(hookOf(11, 0, "EXAMPLE.com.:0443"), nil); attempts > 2*destinationBurst || quiet < 1 || quiet >= accountBurst {
		t.Errorf("ten accounts got %d attempts, and left %d", attempts, quiet)
	}
}

func TestOnlyTheWebhooksThatAreFarBehindAndFallingFurtherAreSwitchedOff(t *testing.T) {
	waiting := map[repo.Receiver]int{
		hookOf(0, 1, "operator.example"): 900_000,
		hookOf(1, 1, "dead.example"):     99_999, hookOf(1, 2, "well.example"): 5,
		hookOf(2, 1, "shared.example"): 90_000, hookOf(3, 1, "shared.example"): 91_000, hookOf(4, 1, "shared.example"): 92_000,
	}
	hadWaiting := map[int64]int{}
	look := func() (off []string) {
		var backlogs []repo.Backlog
		for hook, changes := range waiting {
			backlogs = append(backlogs, repo.Backlog{Receiver: hook, Changes: changes})
		}
		for hook, reason := range toSwitchOff(backlogs, hadWaiting) {
			off = append(off, fmt.Sprint(hook.Key, " ", strings.Fields(reason)[2]))
		}
		slices.Sort(off)
		return off
	}
	if got := look(); !slices.Equal(got, []string{"101 100000", "401 250000"}) {
		t.Errorf("at first these go off: %v", got)
	}
	waiting[hookOf(1, 1, "dead.example")]--
	waiting[hookOf(4, 1, "shared.example")]++
	if got := look(); !slices.Equal(got, []string{"401 250000"}) {
		t.Errorf("once both are on again these go off: %v", got)
	}
}
