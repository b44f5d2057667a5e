// This folder has no Go code. A module of its own keeps the Go files that npm
// puts in node_modules out of the service's ./... patterns.
module example.com/pig/bench/peer
