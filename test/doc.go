// Package test holds the whole-system tests. They run the real binary on real
// databases, and then cut its network, kill it and take its disk away.
package test
