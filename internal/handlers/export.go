package handlers

import (
	"context"
	"net/http"

	"github.com/oapi-codegen/runtime"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/wire"
)

// exportPage is how many small rows an export reads at a time.
const exportPage = 200

// ExportMe sends all that is kept about the caller's account.
func (s *Server) ExportMe(ctx context.Context, _ api.ExportMeRequestObject) (api.ExportMeResponseObject, error) {
	return paged{ctx: ctx, skipForHead: true, write: func(reply *pagedReply) error {
		done, err := s.guard.KeepOpen(ctx, middleware.Export)
		if err != nil {
			return err
		}
		defer done()
		if err := s.guard.Admit(ctx, historyCost()); err != nil {
			return err
		}
		return accountExport{server: s, reply: reply, accountID: playerID(ctx)}.write(ctx)
	}}, nil
}

func (r paged) VisitExportMeResponse(w http.ResponseWriter) error { return r.visit(w) }

// accountExport writes the contract's AccountExport. Each list has a method, which adds its items a page at a time.
type accountExport struct {
	server    *Server
	reply     *pagedReply
	accountID string
}

func (e accountExport) write(ctx context.Context) error {
	profile, err := e.server.config.Accounts.Profile(ctx, e.accountID)
	if err != nil {
		return err
	}
	if err := e.beginObject("account", showProfile(profile)); err != nil {
		return err
	}
	if err := e.recoveryCode(ctx); err != nil {
		return err
	}
	for _, list := range []struct {
		name     string
		addItems func(context.Context) error
	}{
		{"devices", e.devices}, {"identities", e.identities}, {"blocks", e.blocks}, {"seeks", e.seeks},
		{"reports", e.reports}, {"webhooks", e.webhooks}, {"ratings", e.ratings}, {"leagues", e.leagues}, {"games", e.games},
	} {
		e.beginList(list.name)
		if err := list.addItems(ctx); err != nil {
			return err
		}
		e.reply.unsent.WriteString("]")
	}
	e.reply.addDamaged()
	e.reply.unsent.WriteString("}\n")
	return nil
}

// beginObject opens an object and writes its first field.
func (e accountExport) beginObject(field string, value any) error {
	e.reply.unsent.WriteString(`{"` + field + `":`)
	return runtime.JSONMarshalWrite(&e.reply.unsent, value)
}

// beginList opens a list as one more field of the open object.
func (e accountExport) beginList(field string) {
	e.reply.unsent.WriteString(`,"` + field + `":[`)
	e.reply.items = 0
}

// addPage adds items to the open list, and lets other costly requests take a turn.
func addPage[Item any](reply *pagedReply, items []Item) error {
	if err := addItems(reply, items); err != nil {
		return err
	}
	return reply.endPage()
}

// recoveryCode writes when the account's recovery code was made, if it has one.
func (e accountExport) recoveryCode(ctx context.Context) error {
	createdAt, err := e.server.config.Accounts.RecoveryCodeCreatedAt(ctx, e.accountID)
	if err != nil || createdAt.IsZero() {
		return err
	}
	e.reply.unsent.WriteString(`,"recovery_code_created_at":`)
	return runtime.JSONMarshalWrite(&e.reply.unsent, createdAt)
}

func (e accountExport) devices(ctx context.Context) error {
	devices, err := e.server.devices(ctx)
	if err != nil {
		return err
	}
	return addPage(e.reply, devices)
}

func (e accountExport) identities(ctx context.Context) error {
	identities, err := e.server.config.Accounts.Identities(ctx, e.accountID)
	if err != nil {
		return err
	}
	return addPage(e.reply, wire.Each(identities, showIdentity))
}

func (e accountExport) blocks(ctx context.Context) error {
	players, err := e.server.config.Accounts.Blocked(ctx, e.accountID)
	if err != nil {
		return err
	}
	return addPage(e.reply, wire.Each(players, showBlock))
}

func (e accountExport) seeks(ctx context.Context) error {
	for after := int64(0); ; {
		seeks, err := e.server.config.Lobby.SeeksOf(ctx, e.accountID, after, exportPage)
		if err != nil || len(seeks) == 0 {
			return err
		}
		if err := addPage(e.reply, wire.Each(seeks, showSeek)); err != nil {
			return err
		}
		after = seeks[len(seeks)-1].ID
	}
}

func (e accountExport) reports(ctx context.Context) error {
	for after := int64(0); ; {
		reports, err := e.server.config.Accounts.ReportsBy(ctx, e.accountID, after, exportPage)
		if err != nil || len(reports) == 0 {
			return err
		}
		if err := addPage(e.reply, wire.Each(reports, showReport)); err != nil {
			return err
		}
		after = reports[len(reports)-1].ID
	}
}

func (e accountExport) webhooks(ctx context.Context) error {
	hooks, err := e.server.config.Webhooks.List(ctx, e.accountID)
	if err != nil {
		return err
	}
	return addPage(e.reply, wire.Each(hooks, showWebhook))
}

func (e accountExport) ratings(ctx context.Context) error {
	for cursor := ""; ; {
		changes, next, err := e.server.config.Accounts.RatingChanges(ctx, e.accountID, cursor, exportPage)
		if err != nil {
			return err
		}
		if err := addPage(e.reply, wire.Each(changes, showRatingChange)); err != nil || next == "" {
			return err
		}
		cursor = next
	}
}

func (e accountExport) leagues(ctx context.Context) error {
	for cursor := ""; ; {
		ids, next, err := e.server.config.Leagues.IDs(ctx, e.accountID, cursor, exportPage)
		if err != nil {
			return err
		}
		if err := e.server.addLeagues(ctx, e.reply, ids); err != nil || next == "" {
			return err
		}
		cursor = next
	}
}

func (e accountExport) games(ctx context.Context) error {
	filter := referee.Filter{AccountID: e.accountID, OldestFirst: true, Limit: defaultPage}
	separator := ""
	return e.server.eachGame(ctx, e.reply, filter, func(game referee.Result) error {
		e.reply.unsent.WriteString(separator)
		separator = ","
		return e.game(ctx, game)
	})
}

// game writes a game with its events. One that is deleted meanwhile has only those that were read by then.
func (e accountExport) game(ctx context.Context, result referee.Result) error {
	if err := e.beginObject("game", view(ctx, result)); err != nil {
		return err
	}
	e.beginList("events")
	err := e.server.eachEventPage(ctx, result, 0, result.Game.Version, func(page referee.Result) error {
		return addPage(e.reply, wire.Events(page.Game, page.Events, page.Accounts))
	})
	e.reply.unsent.WriteString("]}")
	if domain.CodeOf(err) == domain.NotFound {
		return nil
	}
	return err
}
