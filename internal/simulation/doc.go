// Package simulation tests the whole service as one. It has only tests.
//
// A run opens the service in this process, on a clock of its own, and takes random steps through the HTTP API: legal
// and illegal ones, some at the same moment, with lost replies, restarts and restores among them. It checks what must
// always be true from replies alone.
//
// To add a step, write a function and list it in steps_test.go. To add an invariant, write a file like
// secrets_test.go and list it in invariants_test.go.
//
// A seed fixes the simulation's choices. The service still draws its own dice and wins its own races, so a failing
// seed may need a few tries: run it with -seed and -count.
package simulation
