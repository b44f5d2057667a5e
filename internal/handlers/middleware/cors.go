package middleware

import (
	"net/http"

	"github.com/labstack/echo/v4"
	echomiddleware "github.com/labstack/echo/v4/middleware"
)

func cors(origins []string) echo.MiddlewareFunc {
	const day = 24 * 60 * 60
	return echomiddleware.CORSWithConfig(echomiddleware.CORSConfig{
		AllowOrigins: origins,
		AllowMethods: []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete},
		AllowHeaders: []string{
			"Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match", "Last-Event-ID", "Cache-Control", requestIDHeader,
		},
		ExposeHeaders: []string{"ETag", "Location", "Retry-After", "Content-Disposition", requestIDHeader},
		MaxAge:        day,
	})
}
