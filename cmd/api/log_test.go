package main

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// disk notes each write, and refuses the line "full".
type disk struct {
	sync.Mutex
	writes []string
}

func (d *disk) Write(data []byte) (int, error) {
	d.Lock()
	defer d.Unlock()
	if string(data) == "full" {
		return 0, errors.New("no space left")
	}
	d.writes = append(d.writes, string(data))
	return len(data), nil
}

func TestTheLogGathersLinesOnlyWhileItIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d disk
		log := newBatchedLog(&d)
		for _, burst := range [][]string{{"a", "b", "c"}, {"full"}, {"d"}} {
			for _, line := range burst {
				_, _ = log.Write([]byte(line))
			}
			time.Sleep(3 * logPause)
		}
		d.Lock()
		defer d.Unlock()
		if want := []string{"a", "bc", "d"}; !slices.Equal(d.writes, want) {
			t.Errorf("got %q, want %q", d.writes, want)
		}
	})
}
