// Command bare is the benchmark's limit: an Echo handler that reads a move and sends a fixed reply.
package main

import (
	"flag"
	"io"
	"log"
	"net/http"

	"github.com/labstack/echo/v4"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	text := flag.String("reply", "{}", "the reply to every move")
	flag.Parse()

	reply, server := []byte(*text), echo.New()
	server.POST("/v1/games/:id/roll", func(c echo.Context) error {
		if _, err := io.ReadAll(c.Request().Body); err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, reply)
	})
	log.Fatal(server.Start(*addr))
}
