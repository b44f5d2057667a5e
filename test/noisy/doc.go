// Package noisy measures what the costliest legal requests of one caller do to the moves of another.
//
//	go test -C test ./noisy -run '^$' -bench . -benchtime 1x
package noisy
