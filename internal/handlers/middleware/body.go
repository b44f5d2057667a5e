package middleware

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/gate"
)

const (
	maxBody = 1 << 20
	// JSON of up to freeBody bytes does not pass the gate. Every roll and hold is far smaller.
	freeBody = 1 << 10
	// A body of up to smallBody bytes is a small job, and is read without asking the gate for memory.
	smallBody = 16 << 10
)

var errTooLarge = domain.Refuse(domain.TooLarge, "A body is at most 1 MiB.")

// bodyCost goes by the costliest bodies, a sheet or a list of rolls, in which every two bytes can become an event.
func bodyCost(size int) gate.Cost {
	const mostMemory = 64 << 20 // what a log of the greatest length takes
	return gate.Cost{Time: time.Millisecond + time.Duration(size)*2*time.Microsecond, Memory: min(512*size, mostMemory)}
}

// readBody reads the whole body within the limit, and hands on what the
// operation expects: well-formed JSON, which is {} if it was left out, or a sheet's bytes.
func (g *Guard) readBody(route *routers.Route) echo.MiddlewareFunc {
	prepare, isSheet := noBody, false
	schema := jsonSchemaOf(route.Operation)
	switch {
	case schema != nil:
		prepare = jsonBody
	case route.Operation.RequestBody != nil:
		prepare, isSheet = sheetBody, true
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if route.Method == http.MethodGet {
			return next
		}
		return func(c echo.Context) error {
			r := c.Request()
			data, release, err := g.receive(c, schema)
			if err != nil {
				return err
			}
			defer release()
			if isSheet || len(data) > freeBody {
				if err := g.Admit(r.Context(), bodyCost(len(data))); err != nil {
					return err
				}
			}
			data, err = prepare(r.Header, data)
			if err != nil {
				return err
			}
			InfoOf(r.Context()).Body = data
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(data)), int64(len(data))
			return next(c)
		}
	}
}

// receive reads a body, whose schema is nil unless it is JSON. Call release when it is no longer needed.
func (g *Guard) receive(c echo.Context, schema *openapi3.Schema) (data []byte, release func(), err error) {
	r, nothingToRelease := c.Request(), func() {}
	encoding := r.Header.Get("Content-Encoding")
	switch {
	case r.ContentLength == 0:
		return nil, nothingToRelease, nil
	case r.ContentLength > maxBody:
		return nil, nil, errTooLarge
	case encoding != "" && !strings.EqualFold(encoding, "identity"):
		return nil, nil, domain.Refuse(domain.UnsupportedMediaType, "Send the body as it is, with no Content-Encoding.")
	}
	start, err := io.ReadAll(io.LimitReader(r.Body, smallBody+1))
	if err != nil {
		return nil, nil, errIncomplete()
	}
	if len(start) <= smallBody {
		return start, nothingToRelease, nil
	}
	if schema != nil && mediaType(r.Header) == jsonType {
		err = refuseExcess(start, schema)
	}
	if err == nil {
		data, release, err = g.receiveLarge(c, start)
	}
	if err != nil {
		g.discardBody(r)
	}
	return data, release, err
}

// discardBody reads the rest of a refused body, since a client that is still sending would get a broken connection
// instead of the reply. That is work too, so it is done at a set pace for each address.
func (g *Guard) discardBody(r *http.Request) {
	if g.rates.addressDiscards.wait(r.Context(), InfoOf(r.Context()).address) == nil {
		_, _ = io.CopyN(io.Discard, r.Body, maxBody) // the request is refused however this ends
	}
}

// receiveLarge reads the rest of a body into memory that the gate has set aside.
func (g *Guard) receiveLarge(c echo.Context, start []byte) (data []byte, release func(), err error) {
	r := c.Request()
	size := int(r.ContentLength)
	if size < 0 {
		size = maxBody // it comes in chunks, so its size is not known yet
	}
	read := func() error {
		body := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := body.ReadFrom(io.LimitReader(io.MultiReader(bytes.NewReader(start), r.Body), maxBody+1)); err != nil {
			return errIncomplete()
		}
		if body.Len() > maxBody {
			return errTooLarge
		}
		data = body.Bytes()
		return nil
	}
	cutOff := func() {
		_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now()) // it fails only if the connection is gone
	}
	release, err = g.config.Gate.Receive(InfoOf(r.Context()).Caller(), size, read, cutOff)
	return data, release, err
}

func errIncomplete() error {
	return domain.Invalid(domain.Fault{Detail: "The body did not arrive whole. Send the request again."})
}
