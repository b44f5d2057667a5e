// This folder has no Go code. A module of its own keeps the Go files that npm
// puts in node_modules out of the tests' ./... patterns.
module example.com/pig/test/bench/peer
