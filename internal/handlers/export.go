package handlers

import (
	"context"
	"net/http"

	"example.com/pig/api"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/wire"
)

// ExportMe sends all that is kept about the caller's account, as the contract's AccountExport.
func (s *Server) ExportMe(ctx context.Context, _ api.ExportMeRequestObject) (api.ExportMeResponseObject, error) {
	return paged{ctx: ctx, skipForHead: true, write: func(reply *pagedReply) error {
		if err := s.Guard.Admit(ctx, exportCost("")); err != nil {
			return err
		}
		reply.json.beginObject()
		if err := s.exportAccount(ctx, reply); err != nil {
			return err
		}
		// Each noun's own file has the function that fills its list.
		for _, list := range []struct {
			name string
			fill func(context.Context, *pagedReply) error
		}{
			{"devices", s.exportDevices}, {"identities", s.exportIdentities}, {"blocks", s.exportBlocks},
			{"seeks", s.exportSeeks}, {"reports", s.exportReports}, {"webhooks", s.exportWebhooks},
			{"ratings", s.exportRatings}, {"leagues", s.exportLeagues}, {"games", s.exportLogs},
		} {
			reply.json.beginList(list.name)
			if err := list.fill(ctx, reply); err != nil {
				return err
			}
			reply.json.end()
		}
		if len(reply.damaged) > 0 {
			reply.json.add("damaged", reply.damaged)
		}
		reply.json.end()
		return nil
	}}, nil
}

func (r paged) VisitExportMeResponse(w http.ResponseWriter) error { return r.visit(w) }

func (s *Server) exportAccount(ctx context.Context, reply *pagedReply) error {
	profile, err := s.Accounts.Profile(ctx, playerID(ctx))
	if err != nil {
		return err
	}
	reply.json.add("account", showProfile(profile))
	reply.json.add("invitations", middleware.InfoOf(ctx).Account.Invitations)
	codeCreatedAt, err := s.Accounts.RecoveryCodeCreatedAt(ctx, playerID(ctx))
	if !codeCreatedAt.IsZero() {
		reply.json.add("recovery_code_created_at", codeCreatedAt)
	}
	return err
}

// lister gives a page of one of an account's lists, and the cursor of the next.
type lister[Item any] func(ctx context.Context, accountID, cursor string, limit int) ([]Item, string, error)

// exportPages adds each page of one of the caller's lists to the reply.
func exportPages[Item, Shown any](ctx context.Context, reply *pagedReply, list lister[Item], show func(Item) Shown) error {
	return eachPage(ctx, list, func(page []Item) error { return addPage(reply, wire.Each(page, show)) })
}

func eachPage[Item any](ctx context.Context, list lister[Item], visit func([]Item) error) error {
	const pageSize = 200
	for cursor := ""; ; {
		items, next, err := list(ctx, playerID(ctx), cursor, pageSize)
		if err != nil {
			return err
		}
		if err := visit(items); err != nil || next == "" {
			return err
		}
		cursor = next
	}
}
