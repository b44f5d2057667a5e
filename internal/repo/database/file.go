package database

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// privateFile keeps seeds and webhook secrets from the machine's other users.
const privateFile = 0o600

// file looks after a SQLite file and the two that we keep beside it.
//
//   - NAME.lock keeps a second process from serving the file, which the caches rely on.
//   - NAME.commits has the last instance's count of commits, which a restored file lacks. It is made
//     anew at each start and stop, and the database records which file it is. So a copy of it does not pass.
type file struct {
	path string
	// served has the database and its log, by their paths, as they were when serving began.
	served map[string]os.FileInfo

	mu       sync.Mutex
	lock     *flock.Flock
	commits  *os.File
	identity string
}

// findFile gives the one true path of a file, so that two names for it share a lock.
func findFile(name string, create bool) (*file, error) {
	if !IsFile(name) {
		return nil, errNotAName
	}
	// Closing a descriptor can drop the process's locks on the file, so one that exists is never opened here.
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, os.ErrNotExist) && create:
		err = createUnlessServed(name)
	case err == nil && info.IsDir():
		err = errors.New("it is a folder: name a file in it")
	case err == nil && info.Size() == 1: // which SQLite would take for an empty file
		err = errNotOurs
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, err
	}
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	f := &file{path: path}
	f.identity = fileIdentity(f.commitsPath())
	return f, err
}

func createUnlessServed(name string) error {
	if err := checkNotServed(name); err != nil {
		return err
	}
	return os.WriteFile(name, nil, privateFile)
}

var errFileServed = errors.New("another process is serving it. Stop that first, or to run several instances, " +
	"use PostgreSQL (PIG_DATABASE=postgres://...)")

// checkNotServed refuses the name of a file that is being served, even if the file itself has been moved away.
func checkNotServed(name string) error {
	if _, err := os.Stat(name + ".lock"); err != nil {
		return nil
	}
	f := file{path: name}
	return errors.Join(f.takeLock(), f.close())
}

func (f *file) takeLock() error {
	lock := flock.New(f.path + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return errFileServed
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lock != nil {
		err = f.lock.Unlock()
	}
	f.lock = lock
	return err
}

// keepLock makes the lock file again if it has been moved away, so that others still see that the name is served.
func (f *file) keepLock() {
	if _, err := os.Stat(f.path + ".lock"); errors.Is(err, os.ErrNotExist) {
		_ = f.takeLock() // the folder may have gone too
	}
}

// makePrivate takes others' rights to the database away. Tools that restore a file seldom keep its mode.
func (f *file) makePrivate(log *slog.Logger) {
	for _, path := range []string{f.path, f.path + "-wal", f.path + "-shm"} {
		info, err := os.Stat(path)
		if err != nil || info.Mode().Perm()&^privateFile == 0 {
			continue
		}
		if err := os.Chmod(path, info.Mode().Perm()&privateFile); err != nil {
			log.Warn("others may read the database, and only its owner can stop that", "error", err)
		}
	}
}

// beginServing notes which files are the database.
func (f *file) beginServing() error {
	served := map[string]os.FileInfo{}
	for _, path := range []string{f.path, f.path + "-wal"} {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		served[path] = info
	}
	f.served = served
	return nil
}

// checkInPlace fails once the database has been moved, removed or replaced.
// SQLite would go on writing to files that the next start does not open.
func (f *file) checkInPlace() error {
	for path, served := range f.served {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(now, served) {
			f.keepLock()
			return fmt.Errorf("%w (%s has been moved or removed while it is served: put it back, or stop the service)", ErrOutage, path)
		}
	}
	return nil
}

func (f *file) commitsPath() string { return f.path + ".commits" }

// commitsLine has a fixed length, so that each is written over the last.
const commitsLine = "%020d %020d\n"

// lastInstance reads the commits file. It gives the zero Instance if there is none, or if a power cut has emptied it.
func (f *file) lastInstance() (last Instance) {
	text, _ := os.ReadFile(f.commitsPath())
	if _, err := fmt.Sscanf(string(text), commitsLine, &last.ID, &last.Commits); err != nil {
		return Instance{}
	}
	return last
}

// noteCommits needs no sync, and may fail: a count that lags accuses nobody.
func (f *file) noteCommits(r *run) {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, _ = f.commits.WriteAt(fmt.Appendf(nil, commitsLine, r.id, r.commits.Load()), 0)
}

// place says which file the commits file is.
func (f *file) place() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.identity
}

// replaceCommitsFile makes a new commits file. It takes the old one's name once record has stored its place in the database.
func (f *file) replaceCommitsFile(instance Instance, record func(place string) error) error {
	if err := f.checkInPlace(); err != nil {
		return err
	}
	draft := f.commitsPath() + ".new"
	defer func() { _ = os.Remove(draft) }()
	if err := os.WriteFile(draft, fmt.Appendf(nil, commitsLine, instance.ID, instance.Commits), privateFile); err != nil {
		return err
	}
	identity := fileIdentity(draft)
	if err := record(identity); err != nil {
		return err
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	_ = f.commits.Close() // there is none at the start
	err := os.Rename(draft, f.commitsPath())
	if err == nil {
		f.identity = identity
		f.commits, err = os.OpenFile(f.commitsPath(), os.O_WRONLY, privateFile)
	}
	return err
}

func (f *file) close() error {
	_ = f.commits.Close() // there is none unless it was served
	if f.lock == nil {
		return nil
	}
	return f.lock.Unlock()
}
