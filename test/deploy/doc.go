// Package deploy has no code. Its tests hold the dashboard, the alert rules and the
// load balancer's settings, in the top folder of this name, against the real programs.
package deploy
