package deploy_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/pig/internal/pigtest"
)

func TestPromtoolAcceptsTheSettingsAndPassesTheRuleTests(t *testing.T) {
	succeed(t, pigtest.Program(t, "promtool", "check", "config", "prometheus/prometheus.yml"))
	succeed(t, pigtest.Program(t, "promtool", "test", "rules", "prometheus/rules_test.yml"))
}

func TestEveryAlertIsTestedBothWaysAndSaysWhatToDo(t *testing.T) {
	rules, cases := pigtest.ReadText(t, "prometheus/rules.yml"), pigtest.ReadText(t, "prometheus/rules_test.yml")
	manual := pigtest.ReadText(t, "../docs/operations.md")
	alerts := regexp.MustCompile(`- alert: (\w+)`).FindAllStringSubmatch(rules, -1)
	if len(alerts) == 0 {
		t.Fatal("found no alert")
	}
	for _, alert := range alerts {
		name := alert[1]
		for _, c := range []struct{ file, text, want string }{
			{"rules.yml", rules, "runbook: docs/operations.md#" + strings.ToLower(name) + "\n"},
			{"rules_test.yml", cases, "name: " + name + " fires"},
			{"rules_test.yml", cases, "name: " + name + " is quiet"},
			{"operations.md", manual, "### " + name + "\n"},
		} {
			if !strings.Contains(c.text, c.want) {
				t.Errorf("%s lacks %q", c.file, c.want)
			}
		}
	}
}

func TestFairDiceRaiseTheAlarmLessThanOnceIn10000Years(t *testing.T) {
	rule := regexp.MustCompile(`chi_squared1d > (\d+) .*\n\s*for: (\d+)m`).FindStringSubmatch(pigtest.ReadText(t, "prometheus/rules.yml"))
	if rule == nil {
		t.Fatal("found no limit on chi-squared")
	}
	limit, err := strconv.ParseFloat(rule[1], 64)
	pigtest.Check(t, err)
	minutes, err := strconv.ParseFloat(rule[2], 64)
	pigtest.Check(t, err)

	// The chance that chi-squared with five degrees of freedom is over x.
	tail := func(x float64) float64 {
		return math.Erfc(math.Sqrt(x/2)) + math.Sqrt(2*x/math.Pi)*math.Exp(-x/2)*(1+x/3)
	}
	if got := tail(11.0705); math.Abs(got-0.05) > 1e-5 {
		t.Fatalf("the tail at the textbook's 5%% limit is %g", got)
	}
	// An alarm needs the limit passed for the whole wait, so it is seen by one look in each such stretch of time.
	years := 1 / (tail(limit) * 365 * 24 * 60 / minutes)
	t.Logf("%.2g for one look, and at most one false alarm in %.0f years", tail(limit), years)
	if years < 10_000 {
		t.Errorf("fair dice may raise the alarm every %.0f years", years)
	}
}
