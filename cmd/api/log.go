package main

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// logPause is the longest that a line of a busy log waits, and so the most that a crash can lose of it.
const logPause = 5 * time.Millisecond

// batchedLog writes a line at once if the log has been quiet, and otherwise
// lets lines gather. That spares a busy service a system call for each request.
type batchedLog struct {
	mu        sync.Mutex
	to        io.Writer
	lines     *bufio.Writer
	flushedAt time.Time
	flushDue  bool
}

func newBatchedLog(to io.Writer) *batchedLog {
	return &batchedLog{to: to, lines: bufio.NewWriterSize(to, 32<<10)}
}

func (l *batchedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(line) > l.lines.Available() { // so that no line is split between two writes
		l.flushLocked()
	}
	n, err := l.lines.Write(line)
	switch {
	case l.flushDue:
	case time.Since(l.flushedAt) >= logPause:
		l.flushLocked()
	default:
		l.flushDue = true
		time.AfterFunc(logPause, l.Flush)
	}
	return n, err
}

// Flush writes the lines that are waiting.
func (l *batchedLog) Flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flushDue = false
	l.flushLocked()
}

func (l *batchedLog) flushLocked() {
	if l.flushedAt = time.Now(); l.lines.Flush() != nil {
		l.lines.Reset(l.to) // a full disk must not silence the log for good
	}
}
