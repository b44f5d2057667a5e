package league_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"example.com/pig/internal/app/apptest"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/league"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/referee"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func pupils(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf("Pupil %02d", i))
	}
	return names
}

// tablesOf gives the names at each table.
func tablesOf(round league.Round) (tables [][]string) {
	for _, result := range round.Games {
		tables = append(tables, result.SeatNames())
	}
	return tables
}

func TestAClassOf28PlaysFourRoundsWithoutARepeat(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		teacher := s.Player("Teacher")
		id, fours := s.League(teacher, domain.ServerDice, pupils(28)...).ID, league.Seating{TableSize: 4}
		met, opened := map[[2]string]bool{}, map[string]bool{}
		for number := 1; number <= 4; number++ {
			round, err := s.Leagues.StartRound(t.Context(), teacher, id, fours)
			pigtest.Check(t, err)
			first := round.Games[0].Game
			pigtest.Equal(t, []int{round.Number, len(round.Games), first.Rules.Target}, []int{number, 7, 50})
			for i, table := range tablesOf(round) {
				opened[table[round.Games[i].Game.Turn.Seat]] = true
				slices.Sort(table)
				for seat, a := range table {
					for _, b := range table[:seat] {
						met[[2]string{a, b}] = true
					}
				}
			}
			for first.Status == domain.Playing {
				first = s.RollOrHold(teacher, first.ID).Game
			}
			for _, other := range round.Games[1:] {
				for !s.RollOrHold(teacher, other.Game.ID).Game.HasBeenPlayed() {
					continue
				}
			}
			_, err = s.Leagues.StartRound(t.Context(), teacher, id, fours)
			pigtest.Contains(t, apptest.Refused(t, err, domain.RoundInProgress).Detail, "at 6 of its tables")

			rung, err := s.Leagues.FinishRound(t.Context(), teacher, id, number)
			pigtest.Check(t, err)
			pigtest.Equal(t, []any{len(rung.Games), rung.Games[0].Game.Status}, []any{7, domain.Finished})
			for _, stopped := range rung.Games[1:] {
				pigtest.Equal(t, stopped.Game.Reason, domain.Bell)
			}
		}
		pigtest.Equal(t, []int{len(met), len(opened)}, []int{4 * 7 * 6, 28})
		_, err := s.Leagues.Round(t.Context(), id, 5)
		apptest.Refused(t, err, domain.NotFound)
		pigtest.Equal(t, s.Count(domain.GameFilter{LeagueID: id}), 28)
	})
}

func TestARoundIsLaunchedOnceHoweverOftenItIsSent(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		teacher := s.Player("Teacher")
		class := s.League(teacher, domain.TableDice, pupils(7)...)
		absent := domain.MemberPatch{Active: new(false)}
		_, err := s.Leagues.ChangeMember(t.Context(), teacher.AccountID, class.ID, class.Members[6].ID, "", absent)
		pigtest.Check(t, err)
		startAtOnce := func(request func() referee.Request) (rounds [8]league.Round, codes [8]domain.Code) {
			var all sync.WaitGroup
			for i := range rounds {
				all.Go(func() {
					round, err := s.Leagues.StartRound(t.Context(), request(), class.ID, league.Seating{TableSize: 2})
					rounds[i], codes[i] = round, domain.CodeOf(err)
				})
			}
			all.Wait()
			return rounds, codes
		}

		rounds, codes := startAtOnce(func() referee.Request { return apptest.WithKey(teacher, "first") })
		pigtest.Equal(t, codes, [8]domain.Code{})
		for _, round := range rounds {
			pigtest.Equal(t, []any{round.Number, tablesOf(round)}, []any{1, tablesOf(rounds[0])})
			pigtest.Equal(t, round.Games[0].Game.ID, rounds[0].Games[0].Game.ID)
		}
		pigtest.Equal(t, slices.Sorted(slices.Values(slices.Concat(tablesOf(rounds[0])...))), pupils(6))

		_, err = s.Leagues.FinishRound(t.Context(), teacher, class.ID, 1)
		pigtest.Check(t, err)
		_, codes = startAtOnce(func() referee.Request { return teacher })
		slices.Sort(codes[:])
		pigtest.Equal(t, codes[:], append([]domain.Code{""}, slices.Repeat([]domain.Code{domain.RoundInProgress}, 7)...))
		pigtest.Equal(t, s.Count(domain.GameFilter{AccountID: teacher.AccountID}), 6)
	})
}

func TestARoundNeedsTwoMembers(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		teacher := s.Player("Teacher")
		id := s.League(teacher, domain.TableDice, "Alice").ID
		_, err := s.Leagues.StartRound(t.Context(), teacher, id, league.Seating{TableSize: 2})
		pigtest.Contains(t, apptest.Refused(t, err, domain.InvalidRequest).Detail, "needs two members")
	})
}

func TestARoundShowsItsTablesThoughItsLeagueIsDeletedAtOnce(t *testing.T) {
	apptest.OnEach(t, func(t *testing.T, s *apptest.Service) {
		for range 10 {
			teacher := s.Player("Teacher")
			id := s.League(teacher, domain.TableDice, pupils(4)...).ID
			launched := s.Live.WatchAccount(teacher.AccountID)
			var deleting sync.WaitGroup
			deleting.Go(func() {
				defer launched.Stop()
				<-launched.Changed
				if err := s.Leagues.Delete(t.Context(), teacher.AccountID, id); err != nil {
					t.Error(err)
				}
			})
			round, err := s.Leagues.StartRound(t.Context(), teacher, id, league.Seating{TableSize: 2})
			pigtest.Check(t, err)
			deleting.Wait()
			pigtest.Equal(t, len(round.Games), 2)
		}
	})
}
