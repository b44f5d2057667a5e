package admission

import (
	"slices"
	"time"
)

const (
	// Large bodies together may take bodyMemory, and one caller's callerBodyMemory. Replies may take replyMemory.
	bodyMemory       = 16 << 20
	callerBodyMemory = 4 << 20
	replyMemory      = 32 << 20
	// A body past callerBodyMemory is a season, which stays for long. Those have memory of their own, so as to keep no other out.
	hugeBodyMemory = 32 << 20
	// A transfer that has taken longer than slowTransfer may be cut off when another needs its memory.
	slowTransfer = time.Second
	// blockedWrite is how long a write may take before its job gives up its worker.
	blockedWrite = 2 * time.Millisecond
)

// buffer is the memory of one body or reply.
type buffer struct {
	caller string
	size   int
	began  time.Time
	// cutOff makes the transfer fail at once. It is nil when the transfer is over.
	cutOff func()
}

// buffers are the bodies or the replies that are in memory, the oldest first. The gate's lock guards them.
type buffers struct {
	limit int
	all   []*buffer
	bytes tally
}

func (b *buffers) add(added *buffer) {
	b.all = append(b.all, added)
	b.bytes.add(added.caller, added.size)
}

func (b *buffers) remove(removed *buffer) {
	if i := slices.Index(b.all, removed); i >= 0 {
		b.all = slices.Delete(b.all, i, i+1)
		b.bytes.add(removed.caller, -removed.size)
	}
}

// victim picks a transfer to cut off for the sake of a new one: the oldest of the caller who takes the most memory.
// A transfer is spared if it is not slow yet, unless its caller takes more than the new one's would.
func (b *buffers) victim(wanted *buffer) *buffer {
	var victim *buffer
	for _, other := range b.all {
		taken := b.bytes.of(other.caller)
		spared := time.Since(other.began) < slowTransfer && taken <= b.bytes.of(wanted.caller)+wanted.size
		if other.cutOff != nil && !spared && (victim == nil || taken > b.bytes.of(victim.caller)) {
			victim = other
		}
	}
	return victim
}

// makeRoom cuts off transfers until a new one fits, and reports whether it does.
func (g *Gate) makeRoom(in *buffers, wanted *buffer) bool {
	for !fits(wanted.size, in.bytes.total, in.limit) {
		victim := in.victim(wanted)
		if victim == nil {
			return false
		}
		victim.cutOff()
		in.remove(victim)
		g.count(SlowClient)
	}
	return true
}

// Receive sets memory aside for a large body and calls read, or refuses at once. It calls cutOff, which must make read
// fail, if the body is slow and others need the memory. Unless it fails, call release when the body is no longer needed.
func (g *Gate) Receive(caller string, size int, read func() error, cutOff func()) (release func(), err error) {
	body := &buffer{caller: caller, size: size, began: time.Now(), cutOff: cutOff}
	pool := &g.bodies
	if size > callerBodyMemory {
		pool = &g.hugeBodies
	}
	if err := g.addBody(pool, body); err != nil {
		return nil, err
	}
	err = read()

	g.mu.Lock()
	defer g.mu.Unlock()
	body.cutOff = nil
	if !slices.Contains(pool.all, body) {
		return nil, errCutOff()
	}
	if err != nil {
		pool.remove(body)
		return nil, err
	}
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		pool.remove(body)
	}, nil
}

func (g *Gate) addBody(pool *buffers, body *buffer) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !fits(body.size, pool.bytes.of(body.caller), callerBodyMemory) {
		return g.refuse(OverShare)
	}
	if !g.makeRoom(pool, body) {
		return g.refuse(Busy)
	}
	pool.add(body)
	return nil
}

// Send calls write, which sends size bytes of the job's reply. From here on those bytes are all the memory that the job
// is taken to keep. If the client is slow the job loses its worker until its next [Job.Yield], and if others then need
// the memory Send calls cutOff, which must make write fail.
func (j *Job) Send(size int, write func() error, cutOff func()) error {
	if j == nil {
		return write()
	}
	g, reply := j.gate, &buffer{caller: j.caller, size: size, began: time.Now(), cutOff: cutOff}
	g.mu.Lock()
	g.makeRoom(&g.replies, reply) // the reply exists already, so it is sent even if there is none
	g.replies.add(reply)
	j.sending = true
	j.freeMemory()
	g.dispatch()
	g.mu.Unlock()

	blocked := time.AfterFunc(blockedWrite, j.pauseIfSending)
	defer func() {
		blocked.Stop()
		g.mu.Lock()
		defer g.mu.Unlock()
		j.sending = false
		g.replies.remove(reply)
	}()
	return write()
}

func (j *Job) pauseIfSending() {
	j.gate.mu.Lock()
	defer j.gate.mu.Unlock()
	if j.sending {
		j.pause()
		j.gate.dispatch()
	}
}
