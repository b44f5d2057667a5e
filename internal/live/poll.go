package live

import (
	"context"
	"time"
)

// Poll calls read now and after each change, until it finds something or the time is up. It stops the watch.
func (h *Hub) Poll(ctx context.Context, watch *Watch, wait time.Duration, read func() (found bool, err error)) error {
	defer watch.Stop()
	timeUp := time.After(wait)
	for {
		if found, err := read(); found || err != nil {
			return err
		}
		select {
		case <-watch.Changed:
		case <-timeUp:
			_, err := read()
			return err
		case <-h.closing.Done():
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
