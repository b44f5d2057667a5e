package middleware

import (
	"net/http"

	"github.com/getkin/kin-openapi/routers"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"
)

// compressFrom is the size of the smallest reply that is compressed. An ordinary game is below it.
const compressFrom = 2 << 10

// isCompressible reports whether an operation is a read, and no stream. So moves and streams never meet the compressor.
func isCompressible(route *routers.Route) bool {
	return route.Method == http.MethodGet && route.Operation.Responses.Status(http.StatusOK) != nil && !isStream(route)
}

func isStream(route *routers.Route) bool {
	success := route.Operation.Responses.Status(http.StatusOK)
	return success != nil && success.Value.Content.Get("text/event-stream") != nil
}

// Compress sends a large reply with gzip if the client asks for that. The compressor keeps
// nothing between writes, so a slow reader holds no more than the page that the gate knows of.
func Compress() echo.MiddlewareFunc {
	wrap, _ := gzhttp.NewWrapper( // fails only for options that are out of range
		gzhttp.MinSize(compressFrom), gzhttp.CompressionLevel(gzip.StatelessCompression), gzhttp.EnableZstd(false),
	)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) (err error) {
			response := c.Response()
			plain := response.Writer
			// An error is answered after this has returned, when the compressor is closed.
			defer func() { response.Writer = plain }()
			wrap(http.HandlerFunc(func(compressing http.ResponseWriter, _ *http.Request) {
				response.Writer = compressing
				err = next(c)
			}))(plain, c.Request())
			return err
		}
	}
}
