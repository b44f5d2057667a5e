package handlers_test

import (
	"bytes"
	"errors"
	"fmt"
	"mime/multipart"
	"os"
	"strings"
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
		equal(t, string(long.Body), "\ufeffround,player,rolls,outcome,points,score\n1,'=SUM(A1),3+4 2+2,held,11,11\n1,\"Zoë, \"\"Z\"\"\",1+5,bust,0,0\n")

		back := upload(host, "variant=two_dice&external_id=again", long.Body).Game()
		equal(t, host.Get("/v1/games/"+back.ID+"/sheet").Body, host.Get(path).Body)
		equal(t, scores(bank(host, back.ID, 9).Game), []int{20, 0})
		paper := upload(host, "variant=two_dice", host.Get(path+"?format=csv&layout=paper").Body).Game()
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
	for _, c := range []struct {
		query, contentType, body, want string
		warnings                       int
	}{
		{"charset=windows-1251", "text/csv; charset=utf-8", sheet, "Аня", 0},
		{"", `text/comma-separated-values; charset="Windows-1251"`, sheet, "Аня", 0},
		{"", "multipart/form-data; boundary=b", form, "Аня", 0},
		{"", "text/csv", sheet, "Àíÿ", 1},
		{"", "text/plain; charset=unknown-8bit", sheet, "Àíÿ", 1},
	} {
		game := host.Post("/v1/imports?"+c.query, c.body, "Content-Type", c.contentType).Want(201).Game()
		equal(t, []any{names(game)[0], len(game.Warnings)}, []any{c.want, c.warnings})
	}
	equal(t, *upload(host, "charset=klingon", []byte(sheet)).Refused(400, "invalid_request").Errors[0].Field, "charset")
}
