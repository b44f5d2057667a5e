package outbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// The most changes that may wait for the webhooks of one account, and for those of all accounts at
// one destination. A change is a move or a whole imported game, and counts once for each webhook.
const accountBacklog, destinationBacklog = 100_000, 250_000

// limitBacklogs counts the backlogs whenever enough has been added to matter, until ctx ends.
func (o *Outbox) limitBacklogs(ctx context.Context) {
	const worthCounting = 1000
	if !o.config.Limits {
		return
	}
	var countedAt int64
	// hadWaiting has what each webhook that is over a limit had at the last count.
	hadWaiting := map[int64]int{}
	jobs.Every(ctx, time.Second, o.config.Log, "limit the webhooks' backlogs", func(ctx context.Context) error {
		if o.config.Store.FannedOut() < countedAt+worthCounting {
			return nil
		}
		countedAt = o.config.Store.FannedOut()
		began := time.Now()
		backlogs, err := o.config.Store.Backlogs(ctx)
		if err != nil {
			return err
		}
		took := time.Since(began)
		for hook, reason := range toSwitchOff(backlogs, hadWaiting) {
			if err := o.config.Store.SwitchOff(ctx, hook, reason); err != nil {
				return err
			}
			o.config.Log.Warn("switched off a webhook that is too far behind", "destination", destinationOf(hook), "reason", reason)
		}
		jobs.Sleep(ctx, 10*took) // however long counting takes, it gets only a small share of the time
		return nil
	})
}

// toSwitchOff gives the webhooks that are over a limit, with the reason for each. Those with the least waiting are within it.
// One that has been switched on again, and is catching up, is spared. It brings hadWaiting up to date.
func toSwitchOff(backlogs []repo.Backlog, hadWaiting map[int64]int) map[repo.Receiver]string {
	const reason = "More than %d changes were waiting for %s. Those are kept, and later ones are not."
	slices.SortFunc(backlogs, func(a, b repo.Backlog) int { return cmp.Compare(a.Changes, b.Changes) })
	reasons := map[repo.Receiver]string{}
	byAccount, byDestination := map[int64]int{}, map[string]int{}
	for _, backlog := range backlogs {
		hook, destination := backlog.Receiver, destinationOf(backlog.Receiver)
		var why string
		switch {
		case hook.IsOperators():
			continue
		case byAccount[hook.Owner]+backlog.Changes > accountBacklog:
			why = fmt.Sprintf(reason, accountBacklog, "your webhooks")
		case byDestination[destination]+backlog.Changes > destinationBacklog:
			why = fmt.Sprintf(reason, destinationBacklog, "this host")
		default:
			byAccount[hook.Owner] += backlog.Changes
			byDestination[destination] += backlog.Changes
			delete(hadWaiting, hook.Key)
			continue
		}
		if backlog.Changes > hadWaiting[hook.Key] {
			reasons[hook] = why
		}
		hadWaiting[hook.Key] = backlog.Changes
	}
	return reasons
}
