package test

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/pig/internal/pigtest"
)

// A limit on the size of the process's files stands in for a full disk, which would take root to make.
func TestTheServiceOutlivesAFullDisk(t *testing.T) {
	t.Parallel()
	c := serve(t, 1, pigtest.SQLiteFile(t))
	var usual unix.Rlimit
	pigtest.Check(t, unix.Prlimit(c[0].PID(), unix.RLIMIT_FSIZE, nil, &usual))
	survivesOutage(t, c, func() {
		const room = 100_000 // a few more moves, and then a page that is written in part
		log, err := os.Stat(c[0].Database + "-wal")
		pigtest.Check(t, err)
		pigtest.Check(t, unix.Prlimit(c[0].PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size() + room), Max: usual.Max}, nil))
	}, func() { pigtest.Check(t, unix.Prlimit(c[0].PID(), unix.RLIMIT_FSIZE, &usual, nil)) })
}
