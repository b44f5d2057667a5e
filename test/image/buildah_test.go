//go:build image

package image

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// buildah keeps its images in a folder of the test's own.
type buildah struct{ folder string }

func (b buildah) command(args ...string) *exec.Cmd {
	storage := []string{"--storage-driver=vfs", "--root=" + b.folder + "/root", "--runroot=" + b.folder + "/run"}
	command := exec.CommandContext(context.Background(), "buildah", append(storage, args...)...)
	command.Env = append(os.Environ(), "BUILDAH_ISOLATION=chroot")
	return command
}

func (b buildah) run(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, b.command(args...))
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var failure strings.Builder
	command.Stderr = &failure
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, printed, &failure)
	}
	return strings.TrimSpace(string(printed))
}

// image is what the Dockerfile makes, with the commands that it names.
type image struct {
	buildah
	entrypoint, healthcheck []string
}

// build uses the machine's own Go, modules and build cache, so it pulls nothing.
func build(t *testing.T) image {
	if _, err := exec.LookPath("buildah"); err != nil {
		pigtest.Missing(t, "buildah is not installed")
	}
	root, err := pigtest.Root()
	pigtest.Check(t, err)
	dockerfile, err := os.ReadFile(filepath.Join(root, "Dockerfile"))
	pigtest.Check(t, err)
	b := buildah{t.TempDir()}
	b.makeBase(t, string(regexp.MustCompile(`\S+/golang:\S+`).Find(dockerfile)))

	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-C", root)
	download.Env = append(os.Environ(), "GOWORK=off")
	output(t, download)
	folders := strings.Split(output(t, exec.CommandContext(t.Context(), "go", "env", "GOROOT", "GOMODCACHE", "GOCACHE")), "\n")
	b.run(t, "build", "--pull-never", "--format=docker", "--tag=pig", "--build-arg=RELEASE=v9.9.9",
		"--volume="+folders[0]+":/usr/local/go", "--volume="+folders[1]+":/modules", "--volume="+folders[2]+":/cache", root)

	var inspected struct {
		Docker struct {
			Config struct {
				Entrypoint  []string
				Healthcheck struct{ Test []string }
			}
		}
	}
	pigtest.Check(t, json.Unmarshal([]byte(b.run(t, "inspect", "--type=image", "pig")), &inspected))
	config := inspected.Docker.Config
	return image{b, config.Entrypoint, config.Healthcheck.Test[1:]}
}

// makeBase stands in for Go's image, with the few files that the Dockerfile needs beside Go.
func (b buildah) makeBase(t *testing.T, name string) {
	programs := []string{"/bin/sh", "/bin/mkdir"}
	linked := output(t, exec.CommandContext(t.Context(), "ldd", programs...))
	libraries := regexp.MustCompile(`/\S+\.so\S*`).FindAllString(linked, -1)
	base := b.run(t, "from", "scratch")
	for _, file := range slices.Concat(programs, libraries, []string{"/etc/ssl/certs/ca-certificates.crt"}) {
		target, err := filepath.EvalSymlinks(file)
		pigtest.Check(t, err)
		b.run(t, "copy", base, target, file)
	}
	b.run(t, "copy", base, t.TempDir(), "/tmp")
	b.run(t, "config", "--env=PATH=/usr/local/go/bin:/bin", "--env=GOMODCACHE=/modules", "--env=GOCACHE=/cache",
		"--env=GOPROXY=off", base)
	b.run(t, "commit", base, name)
}
