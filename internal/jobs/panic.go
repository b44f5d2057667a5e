package jobs

import (
	"fmt"
	"runtime/debug"
)

// Recover calls work, and turns a panic into an error with its stack. Work that is found in
// rows would be found again after a restart, so a panic in it must not end the process.
func Recover(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
