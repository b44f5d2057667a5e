//go:build browser && unix

package browser_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/pig/internal/pigtest"
	"example.com/pig/test/single"
)

func TestAPublicServerLosesItsDiskAndTabsPlayOn(t *testing.T) {
	startBrowser(t)
	service := single.NewService(t)
	service.Start()
	caddy := single.Caddy(t, service.Addr, "")
	b := openAt(t, service.URL(), caddy.URL, phone, "/")
	b.tap("Pass and play", "Start game")
	b.moveOn(b.settle())
	watcher := openAt(t, service.URL(), caddy.URL, projector, "/#/watch/"+b.gameID())
	expectRestores(b, watcher)
	copied := b.settle()
	watcher.settle()

	t.Log("an ordinary restart changes nothing")
	service.Stop()
	replica := filepath.Join(t.TempDir(), "replica")
	pigtest.Check(t, os.CopyFS(replica, os.DirFS(service.Replica)))
	service.Start()
	for range 3 {
		b.moveOn(b.settle())
	}
	if game := watcher.settle(); game.Fairness.Seeds != nil || watcher.has(".restored") {
		t.Fatal("a restart was taken for a restore")
	}

	t.Log("the disk goes, with three moves that had not reached the replica")
	service.Kill()
	service.LoseDisk()
	pigtest.Check(t, os.RemoveAll(service.Replica))
	pigtest.Check(t, os.Rename(replica, service.Replica))
	service.Start()
	for _, each := range []*tab{b, watcher} {
		each.see(".restored", "restored from a backup")
		each.see(".news", "new secret seed")
		if game := each.settle(); game.Version != copied.Version+1 {
			t.Fatalf("the game is at version %d, want the replica's %d and a new seed", game.Version, copied.Version)
		}
	}
	for range 4 {
		b.moveOn(b.settle())
	}
	game := watcher.settle()
	b.wantServersSheet()
	host := pigtest.NewClient(t, service.URL(), b.storedToken()).Through(caddy.URL, caddy.Client.Transport)
	host.Play(game.ID, "abandon", "").Want(200)
	b.see(".fairness", "Yes: ")
	if output, code := pigtest.Run(t, "verify", filepath.Join(service.Disk, "pig.db")); code != 0 {
		t.Error(output)
	}
}
