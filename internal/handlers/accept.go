package handlers

import (
	"context"
	"strings"

	"github.com/munnerz/goautoneg"

	"example.com/pig/internal/handlers/middleware"
)

// wantsCSV goes by a request's format, or if it gives none by its Accept header.
func wantsCSV(ctx context.Context, format *string) bool {
	c := middleware.InfoOf(ctx).Echo
	c.Response().Header().Add("Vary", "Accept")
	if format != nil {
		return *format == "csv"
	}
	return prefersCSV(c.Request().Header.Get("Accept"))
}

// prefersCSV reports whether an Accept header would rather have CSV than JSON.
func prefersCSV(accept string) bool {
	csv, json := preferenceFor(accept, "text", "csv"), preferenceFor(accept, "application", "json")
	switch {
	case csv.weight == 0 || csv.weight != json.weight:
		return csv.weight > json.weight
	case csv.wildcards != json.wildcards:
		return csv.wildcards < json.wildcards
	default:
		return csv.position < json.position
	}
}

// preference is what an Accept header says about one media type. A weight of 0 means that it is not acceptable.
type preference struct {
	weight              float64
	wildcards, position int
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
