package main

import (
	"os"
	"testing"
)

func TestThePictureInTheManualIsCurrent(t *testing.T) {
	want, err := draw(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../../docs/img/boundary.svg"); err != nil || string(got) != want {
		t.Errorf("run go generate ./internal/strategy/boundary (%v)", err)
	}
}
