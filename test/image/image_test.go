//go:build image

package image

import (
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

// container has a volume of its own, which lasts as long as it does.
type container struct {
	image
	name string
}

func (i image) newContainer(t *testing.T) container {
	return container{i, i.run(t, "from", "--pull-never", "pig")}
}

func (c container) exec(env, program []string) *exec.Cmd {
	args := []string{"run"}
	for _, variable := range env {
		args = append(args, "--env="+variable)
	}
	return c.command(slices.Concat(args, []string{c.name, "--"}, program)...)
}

// serve runs the image until use returns. It must answer at addr, and pass its own health check.
func (c container) serve(t *testing.T, addr string, env []string, use func(t *testing.T, url string)) {
	service, url := c.exec(env, c.entrypoint), "http://"+addr
	service.Stderr = t.Output()
	pigtest.Check(t, service.Start())
	defer func() {
		pigtest.Check(t, service.Process.Signal(syscall.SIGTERM))
		_ = service.Wait() // buildah's exit code says nothing of the service's
		pigtest.Eventually(t, "it has stopped", func() bool { return pigtest.Status(url+"/healthz") == 0 })
	}()
	pigtest.Eventually(t, "it is ready", func() bool { return pigtest.Status(url+"/readyz") == http.StatusOK })
	output(t, c.exec(env, c.healthcheck))
	use(t, url)
}

func freePort() (addr, variable string) {
	addr = pigtest.FreeAddr()
	_, port, _ := strings.Cut(addr, ":")
	return addr, "PORT=" + port
}

func TestTheImage(t *testing.T) {
	image := build(t)
	var game string
	launch := func(t *testing.T, url string) {
		game = pigtest.NewPlayer(t, url, "Alice").Launch(`{"seats": [{"name": "Alice"}, {"name": "Ben"}]}`).ID
	}
	findGame := func(t *testing.T, url string) { pigtest.NewClient(t, url, "").Game(game) }

	t.Run("knows its release", func(t *testing.T) {
		if got := output(t, image.newContainer(t).exec(nil, append(image.entrypoint, "version"))); got != "pig v9.9.9" {
			t.Errorf("its version is %q", got)
		}
	})
	t.Run("keeps a platform's games when the disk vanishes", func(t *testing.T) {
		addr, port := freePort()
		env := []string{port, "DATABASE_URL=" + pigtest.PostgresURL(t)}
		image.newContainer(t).serve(t, addr, env, launch)
		image.newContainer(t).serve(t, addr, env, findGame)
	})
	t.Run("stays with a SQLite file that exists", func(t *testing.T) {
		addr, port := freePort()
		c := image.newContainer(t)
		c.serve(t, addr, []string{port}, launch)
		c.serve(t, addr, []string{port, "DATABASE_URL=" + pigtest.PostgresURL(t)}, findGame)
	})
	t.Run("puts our own variables first", func(t *testing.T) {
		_, port := freePort()
		addr, c := pigtest.FreeAddr(), image.newContainer(t)
		c.serve(t, addr, []string{port, "PIG_ADDR=" + addr, "DATABASE_URL=" + pigtest.PostgresURL(t), "PIG_DATABASE=own.db"}, launch)
		if got := output(t, c.exec(nil, append(image.entrypoint, "verify", "/data/own.db"))); !strings.Contains(got, "OK: 1 games") {
			t.Errorf("verify says %q", got)
		}
	})
}
