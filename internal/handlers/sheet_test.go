package handlers_test

import (
	"bytes"
	"errors"
	"fmt"
	"mime/multipart"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/pig/api"
	"example.com/pig/internal/pigtest"
)

func upload(who *pigtest.Client, query string, sheet []byte, headers ...string) pigtest.Reply {
	return who.Post("/v1/imports?"+query, string(sheet), append(headers, "Content-Type", "text/csv")...)
}

func TestSampleSheetsAreImportedOrRefused(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host, stored := s.player("Host"), 0
		for _, want := range vectors[struct {
			File, Query, Status, Refused string
			Scores                       map[string]int
		}](t, "../sheet/testdata/expected.jsonl") {
			sheet, err := os.ReadFile("../sheet/testdata/" + want.File)
			pigtest.Check(t, err)
			if want.Refused != "" {
				fault := upload(host, want.Query, sheet).Refused(422, "invalid_sheet").Errors[0]
				contains(t, want.Refused, fmt.Sprint("row ", *fault.Row))
				continue
			}
			var form bytes.Buffer
			parts := multipart.NewWriter(&form)
			file, _ := parts.CreateFormFile("file", want.File)
			_, _ = file.Write(sheet)
			pigtest.Check(t, parts.Close())
			for _, reply := range []pigtest.Reply{
				upload(host, want.Query+"&dry_run=true", sheet).Want(200),
				upload(host, want.Query, sheet, key, want.File).Want(201),
				host.Post("/v1/imports?"+want.Query, form.String(), "Content-Type", parts.FormDataContentType(), key, want.File).Want(201),
			} {
				game, got := reply.Game(), map[string]int{}
				for _, seat := range game.Seats {
					got[seat.Name] = seat.Score
				}
				equal(t, got, want.Scores)
				equal(t, game.Status, want.Status)
			}
			upload(host, want.Query, append(sheet, '\n'), key, want.File).Refused(422, "idempotency_key_reused")
			stored++
		}
		upload(host, "dryrun=true", []byte("Alice,Ben\n5,6\n")).Refused(400, "invalid_request")
		upload(host, "", nil).Refused(422, "invalid_sheet")
		equal(t, len(listed(host, "/v1/games?")), stored)
	})
}

func TestASheetGoesOutAndComesBackAndPlayGoesOn(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		host := s.player("Host")
		id := host.Launch(`{"rules": {"dice": "table", "variant": "two_dice"}, "seats": [{"name": "=SUM(A1)"}, {"name": "Zoë, \"Z\""}],
			"played_at": "2026-03-01T12:00:00Z"}`).ID
		host.Play(id, "turns", `{"rolls": [[3, 4], [2, 2]]}`).Want(200)
		host.Play(id, "turns", `{"rolls": [[1, 5]]}`).Want(200)
		path := "/v1/games/" + id + "/sheet"
		long := s.anyone.Get(path, "Accept", "text/csv").Want(200)
		equal(t, long.Header.Get("Content-Disposition"), "attachment; filename=pig-2026-03-01-1200.csv")
		equal(t, string(long.Body), "\ufeffround,player,rolls,outcome,points,score,variant,target,ending\n"+
			"1,'=SUM(A1),3+4 2+2,held,11,11,two_dice,100,first_to_target\n1,\"Zoë, \"\"Z\"\"\",1+5,bust,0,0,two_dice,100,first_to_target\n")

		back := upload(host, "external_id=again", long.Body).Game()
		equal(t, host.Get("/v1/games/"+back.ID+"/sheet").Body, host.Get(path).Body)
		equal(t, scores(bank(host, back.ID, 9).Game), []int{20, 0})
		paper := upload(host, "", host.Get(path+"?format=csv&layout=paper").Body).Game()
		equal(t, names(paper), names(back))
		equal(t, scores(paper), []int{11, 0})

		all, march := string(host.Get("/v1/exports").Body), string(host.Get("/v1/exports?to=2026-04-01T00:00:00Z").Body)
		equal(t, []int{strings.Count(all, "\n"), strings.Count(march, "\n")}, []int{8, 3})
		contains(t, march, id)
		equal(t, pigtest.Read[api.GamePage](host.Get("/v1/games?external_id=again")).Items[0].ID, back.ID)
	})
}

func cellsOf(t *testing.T, workbook []byte) [][]string {
	book, err := excelize.OpenReader(bytes.NewReader(workbook))
	pigtest.Check(t, err)
	rows, err := book.GetRows(book.GetSheetName(0))
	pigtest.Check(t, errors.Join(err, book.Close()))
	return rows
}

func TestAGameThatTheBellStoppedComesBackFromEachOfItsSheets(t *testing.T) {
	host := serve(t).player("Host")
	id := host.Launch(`{"rules": {"dice": "table"}, "seats": [{"name": "=1+1"}, {"name": "007"}]}`).ID
	bank(host, id, 5)
	bank(host, id, 9)
	host.Play(id, "finish", "").Want(200)
	path := "/v1/games/" + id + "/sheet?format="
	equal(t, cellsOf(t, host.Get(path+"xlsx&layout=paper").Body), [][]string{{"Round", "=1+1", "007"}, {"1", "5", "9"}, {"Bell"}})
	for _, source := range []string{path + "csv", path + "csv&layout=paper", path + "xlsx", path + "xlsx&layout=paper", "/v1/exports"} {
		file := host.Get(source).Want(200)
		back := host.Post("/v1/imports?dry_run=true", string(file.Body), "Content-Type", file.Header.Get("Content-Type")).Want(200).Game()
		equal(t, []any{names(back), back.Winners, *back.Reason, back.Warnings}, []any{[]string{"=1+1", "007"}, []int{1}, "bell", []api.Warning{}})
	}
}

func TestACharsetComesFromTheQueryOrTheContentType(t *testing.T) {
	host, sheet := serve(t).player("Host"), string(readFile(t, "../sheet/testdata/typed/cp1251.csv"))
	form := "--b\r\nContent-Disposition: form-data; name=file\r\nContent-Type: text/csv; charset=cp1251\r\n\r\n" + sheet + "\r\n--b--\r\n"
	for _, c := range []struct{ query, contentType, body string }{
		{"charset=windows-1251", "text/csv; charset=utf-8", sheet},
		{"", `text/comma-separated-values; charset="Windows-1251"`, sheet},
		{"", "multipart/form-data; boundary=b", form},
	} {
		equal(t, names(host.Post("/v1/imports?"+c.query, c.body, "Content-Type", c.contentType).Want(201).Game())[0], "Аня")
	}
	for _, contentType := range []string{"text/csv", "text/plain; charset=unknown-8bit"} {
		equal(t, *host.Post("/v1/imports", sheet, "Content-Type", contentType).Refused(422, "invalid_sheet").Errors[0].Code, "encoding")
	}
	equal(t, *upload(host, "charset=klingon", []byte(sheet)).Refused(400, "invalid_request").Errors[0].Field, "charset")
}

func TestASheetWithSeveralReadingsIsStoredOnceOneIsChosen(t *testing.T) {
	host, sheet := serve(t).player("Host"), []byte("Round,Mum,Dad\n1,20,10\n2,38,0\n3,0,45\n4,50,\n")
	readings := upload(host, "", sheet).Refused(422, "invalid_sheet").Readings
	equal(t, len(listed(host, "/v1/games?")), 0)
	equal(t, readings[1], api.Reading{
		Query: "cells=totals", Detail: "The numbers are running totals.", Scores: []api.NamedScore{{Name: "Mum", Score: 50}, {Name: "Dad", Score: 45}},
	})
	equal(t, scores(upload(host, readings[0].Query, sheet).Want(201).Game()), []int{108, 55})
	equal(t, scores(upload(host, readings[1].Query, sheet).Want(201).Game()), []int{50, 45})
	equal(t, sendSeason(host, "", string(sheet)).Refused(422, "invalid_sheet").Readings, readings)

	stated := "header_row=1&columns=round,ignore,player&cells=points&row_order=oldest_first&date_order=dmy&hidden=skip&struck=read"
	equal(t, scores(upload(host, stated, sheet).Want(201).Game()), []int{55})
	upload(host, "columns=round,referee", sheet).Refused(400, "invalid_request")
}

func TestALeagueCountsASheetOnce(t *testing.T) {
	onEach(t, func(t *testing.T, s *service) {
		c := s.club("Ana", "Bo")
		into, sheet := "league_id="+c.league.ID, []byte("Round,Ana,Bo\n1,5,0\n2,100,\n")
		isDuplicate := func(query string, sheet []byte) {
			t.Helper()
			equal(t, *upload(c.Client, into+query, sheet).Refused(422, "invalid_sheet").Errors[0].Code, "duplicate")
		}
		first := upload(c.Client, into, sheet, key, "first").Want(201).Game()
		equal(t, upload(c.Client, into, sheet, key, "first").Want(201).Game().ID, first.ID)
		isDuplicate("", sheet)
		isDuplicate("&dry_run=true", []byte("player;points\nANA;5\nBo;X\nAna;100\n"))
		equal(t, statuses(importSeason(c.Client, into, string(sheet))), "s")
		for _, query := range []string{"&external_id=again", "&played_at=2026-03-14T19:00:00Z"} {
			upload(c.Client, into+query, sheet).Want(201)
			isDuplicate(query, sheet)
		}
		equal(t, c.table()[0], "1 Ana 3/3 315")
		upload(c.Client, "", sheet).Want(201)

		c.Do("DELETE", "/v1/games/"+first.ID, "").Want(204)
		upload(c.Client, into, sheet).Want(201)
		const ofSeason = "game,player,points\n1,Bo,100\n"
		equal(t, statuses(importSeason(c.Client, into, ofSeason)), "c")
		isDuplicate("", []byte(ofSeason))

		var senders sync.WaitGroup
		replies := make([]int, 4)
		for i := range replies {
			senders.Go(func() { replies[i] = upload(c.Client, into, []byte("Ana,Bo\n7,100\n")).Status })
		}
		senders.Wait()
		slices.Sort(replies)
		equal(t, replies, []int{201, 422, 422, 422})
	})
}
