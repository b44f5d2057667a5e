package simulation

import (
	"slices"
	"time"
)

// moveSeconds is the clock of every game that has one. A run stays well within the day for which keys are kept.
const moveSeconds = 900

func letClocksRunOut(w *world) {
	w.note("the clocks run out")
	w.pass(moveSeconds * time.Second)
	w.check()
}

func loseDeliverysReply(w *world) { pick(w, w.receivers...).losesReply.Store(true) }

// downtime stops the service, does something meanwhile, and starts it a minute later.
func (w *world) downtime(meanwhile func()) {
	w.note("the service stops")
	w.stop()
	meanwhile()
	w.pass(time.Minute)
	w.start()
}

func restart(w *world) {
	w.downtime(func() {})
	w.check()
}

// backUpOrRestore makes a backup, or goes back to the one that there is.
func backUpOrRestore(w *world) {
	if w.backup == nil {
		w.downtime(func() {
			w.note("a backup is made")
			w.backup = &backup{database: w.copyDatabase(), changes: len(w.undo)}
		})
		w.check()
		return
	}
	w.audit() // so that there are copies of the history that is about to be lost
	w.downtime(func() {
		w.note("the backup is restored")
		w.discard(w.database)
		for _, undo := range slices.Backward(w.undo[w.backup.changes:]) {
			undo()
		}
		w.database, w.undo, w.backup = w.backup.database, w.undo[:w.backup.changes], nil
	})
	w.check()
}
