package imports_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/imports"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/sheet"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func sending(who referee.Request, text string) imports.Request {
	return imports.Request{
		Request: who,
		File:    sheet.File{Data: []byte(text), Yield: func() error { return nil }},
		Options: sheet.Options{HostID: who.AccountID, Rules: domain.DefaultRules().ForSheet()},
	}
}

func rehearsing(who referee.Request, text string) imports.Request {
	request := sending(who, text)
	request.DryRun = true
	return request
}

func seasonOf(games int) string {
	var text strings.Builder
	text.WriteString("game,date,player,points\n")
	for game := range games {
		fmt.Fprintf(&text, "%d,2026-03-14,Ana,%d\n%[1]d,,Bo,100\n", game+1, 2+game%50)
	}
	return text.String()
}

// season is what an import gave.
type season struct {
	Outcomes []imports.Outcome
	Warnings []domain.Fault
}

func importSeason(t *testing.T, s *apptest.Service, request imports.Request) season {
	t.Helper()
	outcomes, warnings, err := s.Imports.Season(t.Context(), request)
	if err != nil {
		t.Error(err)
	}
	return season{outcomes, warnings}
}

// statuses reads like "ccs", for two games created and one skipped.
func (s season) statuses() (letters string) {
	for _, outcome := range s.Outcomes {
		letters += map[bool]string{false: "c", true: "s"}[outcome.Skipped]
	}
	return letters
}

func TestASeasonIsCheckedWhole(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		host, text := s.Player("Host"), seasonOf(50)
		_, _, err := s.Imports.Season(t.Context(), sending(host, text+"51,,Ana,1\n"))
		fault := apptest.Refused(t, err, domain.InvalidSheet).Faults[0]
		pigtest.Equal(t, []any{fault.Game, fault.Row}, []any{"51", 102})
		_, _, err = s.Imports.Game(t.Context(), sending(host, text))
		pigtest.Equal(t, apptest.Refused(t, err, domain.InvalidSheet).Faults[0].Code, "many_games")
		pigtest.Equal(t, importSeason(t, s, rehearsing(host, text)).Outcomes[0], imports.Outcome{})
		pigtest.Equal(t, s.Count(domain.GameFilter{AccountID: host.AccountID}), 0)
	})
}

func TestASeasonIsStoredOnce(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		host := s.Player("Host")
		first := importSeason(t, s, sending(apptest.WithKey(host, "spring"), seasonOf(3)))
		pigtest.Equal(t, importSeason(t, s, sending(apptest.WithKey(host, "spring"), seasonOf(3))), first)

		var (
			copies [4]season
			all    sync.WaitGroup
		)
		for i := range copies {
			all.Go(func() { copies[i] = importSeason(t, s, sending(host, seasonOf(50))) })
		}
		all.Wait()
		created := 0
		for _, imported := range copies {
			pigtest.Equal(t, imported.Outcomes[0].GameID, first.Outcomes[0].GameID)
			created += strings.Count(imported.statuses(), "c")
		}
		pigtest.Equal(t, []int{created, s.Count(domain.GameFilter{AccountID: host.AccountID})}, []int{47, 50})

		pigtest.Check(t, s.Referee.Delete(t.Context(), host, first.Outcomes[1].GameID))
		again := importSeason(t, s, sending(host, strings.Replace(seasonOf(3), "Ana,2", "Ana,20", 1)))
		pigtest.Equal(t, again.statuses(), "scs")
		pigtest.Contains(t, again.Warnings[0].Detail, "Game 1: You already have this game, with other scores")
		pigtest.Equal(t, importSeason(t, s, sending(s.Player("Other"), seasonOf(3))).statuses(), "ccc")
	})
}

func TestAnExternalIDThatTheCallerHasIsTold(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		const text = "external_id,date,player,points\ntable-1,2026-03-14,Ana,5\n"
		host := s.Player("Host")
		var ids []string
		for _, who := range []referee.Request{apptest.WithKey(host, "one"), apptest.WithKey(host, "one"), s.Player("Other")} {
			result, warnings, err := s.Imports.Game(t.Context(), sending(who, text))
			pigtest.Check(t, err)
			pigtest.Equal(t, warnings, nil)
			ids = append(ids, result.Game.ID)
		}
		_, warnings, err := s.Imports.Game(t.Context(), rehearsing(host, text))
		pigtest.Check(t, err)
		pigtest.Equal(t, warnings[0].Code, "duplicate")

		skipped := []imports.Outcome{{GameID: ids[0], ExternalID: "table-1", Skipped: true}}
		pigtest.Equal(t, importSeason(t, s, sending(host, text)).Outcomes, skipped)
		nextWeek := importSeason(t, s, sending(host, strings.Replace(text, "03-14", "03-21", 1)))
		pigtest.Equal(t, nextWeek.statuses(), "c")
		pigtest.Contains(t, nextWeek.Warnings[0].Detail, "played on 14 March 2026")
	})
}

func TestASeasonWithTooManyUnfinishedGamesStoresNothing(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		host := s.Player("Host")
		s.Launch(host)
		rows := []string{"game,player,points"}
		for game := range 10_000 {
			rows = append(rows, fmt.Sprintf("%d,Bo,5", game))
		}
		_, _, err := s.Imports.Season(t.Context(), sending(host, strings.Join(rows, "\n")))
		pigtest.Contains(t, apptest.Refused(t, err, domain.QuotaReached).Detail, "you have 1.")
		pigtest.Equal(t, s.Count(domain.GameFilter{AccountID: host.AccountID}), 1)
	})
}
