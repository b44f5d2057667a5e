package handlers

import (
	"context"
	"strings"

	"github.com/munnerz/goautoneg"

	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/sheet"
)

const workbookSubType = "vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// fileFormat goes by a request's format, or if it gives none by its Accept header. It gives "" for JSON,
// and the usual format if the header prefers neither.
func fileFormat(ctx context.Context, format *string, usual sheet.Format) sheet.Format {
	c := middleware.InfoOf(ctx).Echo
	c.Response().Header().Add("Vary", "Accept")
	if format != nil && *format == "json" {
		return ""
	}
	if format != nil {
		return sheet.Format(*format)
	}
	accept := c.Request().Header.Get("Accept")
	json, csv := preferenceFor(accept, "application", "json"), preferenceFor(accept, "text", "csv")
	workbook := preferenceFor(accept, "application", workbookSubType)
	switch {
	case workbook.wildcards == 0 && workbook.beats(json) && workbook.beats(csv):
		return sheet.XLSX
	case csv.beats(json):
		return sheet.CSV
	case json.beats(csv):
		return ""
	default:
		return usual
	}
}

// preference is what an Accept header says about one media type. A weight of 0 means that it is not acceptable.
type preference struct {
	weight              float64
	wildcards, position int
}

func (p preference) beats(other preference) bool {
	switch {
	case p.weight == 0 || p.weight != other.weight:
		return p.weight > other.weight
	case p.wildcards != other.wildcards:
		return p.wildcards < other.wildcards
	default:
		return p.position < other.position
	}
}

// preferenceFor goes by the most exact entry that covers a type, so that "text/csv;q=0, */*" rules CSV out.
// goautoneg.Negotiate would not, and it also minds capitals.
func preferenceFor(accept, mainType, subType string) preference {
	best := preference{wildcards: 3}
	for position, text := range strings.Split(strings.ToLower(accept), ",") {
		for _, entry := range goautoneg.ParseAccept(text) {
			covers := (entry.Type == mainType || entry.Type == "*") && (entry.SubType == subType || entry.SubType == "*")
			wildcards := strings.Count(entry.Type+entry.SubType, "*")
			if covers && wildcards < best.wildcards {
				best = preference{weight: entry.Q, wildcards: wildcards, position: position}
			}
		}
	}
	return best
}
