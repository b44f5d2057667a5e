package middleware

import (
	"strings"

	"github.com/labstack/echo/v4"
)

// tidyHeaders puts headers that HTTP lets a client write in several ways into the one form that the handlers read.
func tidyHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	// A list means the same on several lines as on one.
	lists := []string{"Accept", "Accept-Encoding", "Content-Encoding", "If-Match", "If-None-Match", "Prefer"}
	// A client that has no copy or event yet may send these empty. An empty If-Match or
	// Idempotency-Key is not dropped, since its sender believes that the request is protected.
	absentIfEmpty := []string{"If-None-Match", "Last-Event-Id"}

	return func(c echo.Context) error {
		header := c.Request().Header
		for _, name := range absentIfEmpty {
			if strings.Join(header[name], "") == "" {
				delete(header, name)
			}
		}
		for _, name := range lists {
			if len(header[name]) > 1 {
				header.Set(name, strings.Join(header[name], ", "))
			}
		}
		return next(c)
	}
}
