// Package manual has no code. Its tests run the examples of the README and the docs against the real binary.
package manual
