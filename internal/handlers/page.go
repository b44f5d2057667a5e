package handlers

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/sheet"
)

const (
	// sendFrom is how much of a long reply is gathered before it is sent.
	sendFrom = 64 << 10
	// writeTimeout is how long a reader may stall on one write before it is dropped.
	writeTimeout = 10 * time.Second
)

// pagedReply is a reply that is made a page at a time, so that it takes little memory however long it is. Nothing
// is sent until sendFrom bytes have gathered, so an error in a short reply can still be answered with a problem.
type pagedReply struct {
	unsent bytes.Buffer
	ctx    context.Context
	w      http.ResponseWriter
	json   jsonWriter
	// damaged has the ids of the games that have been passed over.
	damaged []string
}

// endPage sends what has gathered, if that is enough, and lets other costly requests take a turn.
func (p *pagedReply) endPage() error {
	if p.unsent.Len() >= sendFrom {
		if err := p.send(); err != nil {
			return err
		}
	}
	return middleware.Yield(p.ctx)
}

func (p *pagedReply) send() error {
	if p.json.err != nil {
		return p.json.err
	}
	err := writeInTime(p.w, p.unsent.Bytes())
	p.unsent = bytes.Buffer{}
	return err
}

// addPage adds items to the list that is open, and ends the page.
func addPage[Item any](p *pagedReply, items []Item) error {
	addItems(&p.json, items)
	return p.endPage()
}

// beginItems and endItems write the contract's {items, next_cursor} around the items.
func (p *pagedReply) beginItems() {
	p.json.beginObject()
	p.json.beginList("items")
}

func (p *pagedReply) endItems(nextCursor string) {
	p.json.end()
	if len(p.damaged) > 0 {
		p.json.add("damaged", p.damaged)
	}
	if nextCursor != "" {
		p.json.add("next_cursor", nextCursor)
	}
	p.json.end()
}

// paged is the response of an operation that makes a [pagedReply].
type paged struct {
	ctx   context.Context
	write func(*pagedReply) error
	// format is empty for JSON. Any other reply is saved under fileName, with the format as its extension.
	format   sheet.Format
	fileName string
	// skipForHead is set if write can do much work, and cannot find anything wrong with the request.
	skipForHead bool
}

func (r paged) visit(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", contentTypeOf(r.format))
	if r.format != "" {
		w.Header().Set("Content-Disposition", "attachment; filename="+r.fileName+"."+string(r.format))
	}
	if r.skipForHead && middleware.InfoOf(r.ctx).IsHead() {
		return nil
	}
	reply := &pagedReply{ctx: r.ctx, w: w}
	reply.json.out = &reply.unsent
	if err := r.write(reply); err != nil {
		return err
	}
	return reply.send()
}

func contentTypeOf(format sheet.Format) string {
	switch format {
	case sheet.CSV:
		return "text/csv; charset=utf-8"
	case sheet.XLSX:
		return "application/" + workbookSubType
	default:
		return "application/json"
	}
}

func (r paged) VisitListGamesResponse(w http.ResponseWriter) error    { return r.visit(w) }
func (r paged) VisitListAllGamesResponse(w http.ResponseWriter) error { return r.visit(w) }
func (r paged) VisitListEventsResponse(w http.ResponseWriter) error   { return r.visit(w) }
func (r paged) VisitGetSheetResponse(w http.ResponseWriter) error     { return r.visit(w) }
func (r paged) VisitExportGamesResponse(w http.ResponseWriter) error  { return r.visit(w) }

// writeInTime gives one write of a long response its own deadline.
func writeInTime(w http.ResponseWriter, data []byte) error {
	if err := renewWriteDeadline(w, len(data)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}

// renewWriteDeadline allows more time for a write that is far longer than a page, as that of a whole workbook is.
func renewWriteDeadline(w http.ResponseWriter, size int) error {
	const slowestRate = 128 << 10 // bytes a second
	return http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout + time.Duration(size/slowestRate)*time.Second))
}
