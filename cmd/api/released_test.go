package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

// The contract's own names are held by oasdiff. These are the rest.
func TestReleasedNamesStay(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("testdata/released.txt")
	pigtest.Check(t, err)
	offered := string(pigtest.NewClient(t, pigtest.Serve(t, pigtest.Options{}).URL, "").Get("/metrics").Body)
	for _, command := range []string{"--help", "serve", "verify", "simulate"} {
		offered += expect(t, 0, "Usage", command, "--help")
	}
	for name := range strings.FieldsSeq(string(released)) {
		if !regexp.MustCompile(`[^\w-]` + name + `([^\w-]|$)`).MatchString(offered) {
			t.Errorf("%s is gone", name)
		}
	}
}
