package handlers

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/domain"
)

const (
	maxBody   = 1 << 20
	jsonType  = "application/json"
	csvType   = "text/csv"
	formType  = "multipart/form-data"
	emptyJSON = "{}"
)

var errTooLarge = domain.Refuse(domain.TooLarge, "A body is at most 1 MiB.")

// readBody reads the whole body within the limit, and hands on what the
// operation expects: well-formed JSON, which is {} if it was left out, or a sheet's bytes.
func readBody(route *routers.Route) echo.MiddlewareFunc {
	prepare := noBody
	if body := route.Operation.RequestBody; body != nil {
		if prepare = sheetBody; body.Value.Content.Get(jsonType) != nil {
			prepare = jsonBody
		}
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if route.Method == http.MethodGet {
			return next
		}
		return func(c echo.Context) error {
			r := c.Request()
			data, err := readAll(r)
			if err == nil {
				data, err = prepare(r.Header, data)
			}
			if err != nil {
				return err
			}
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(data)), int64(len(data))
			return next(c)
		}
	}
}

func readAll(r *http.Request) ([]byte, error) {
	switch encoding := r.Header.Get("Content-Encoding"); {
	case r.ContentLength == 0:
		return nil, nil
	case r.ContentLength > maxBody:
		return nil, errTooLarge
	case encoding != "" && encoding != "identity":
		return nil, domain.Refuse(domain.UnsupportedMediaType, "Send the body as it is, with no Content-Encoding.")
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	switch {
	case err != nil:
		return nil, domain.Invalid(domain.Fault{Detail: "The body did not arrive whole. Send the request again."})
	case len(data) > maxBody:
		return nil, errTooLarge
	}
	return data, nil
}

func mediaType(header http.Header) string {
	name, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

// leftOut takes null for no body, since generated Kotlin clients send that.
func leftOut(data []byte) bool {
	data = bytes.TrimSpace(data)
	return len(data) == 0 || string(data) == "null"
}

// noBody lets {} through, since some clients cannot POST without a body.
func noBody(_ http.Header, data []byte) ([]byte, error) {
	if !leftOut(data) && strings.Join(strings.Fields(string(data)), "") != emptyJSON {
		return nil, domain.Invalid(domain.Fault{Detail: "This request takes no body."})
	}
	return data[:0], nil
}

func jsonBody(header http.Header, data []byte) ([]byte, error) {
	switch data = bytes.TrimPrefix(data, []byte("\ufeff")); {
	case leftOut(data):
		data = []byte(emptyJSON)
	case mediaType(header) != jsonType:
		return nil, domain.Refuse(domain.UnsupportedMediaType, "Send JSON, with the header Content-Type: application/json.")
	case !utf8.Valid(data):
		return nil, domain.Invalid(domain.Fault{Detail: "The body is not valid UTF-8."})
	case !json.Valid(data):
		return nil, brokenJSON(data)
	}
	header.Set("Content-Type", jsonType)
	return data, nil
}

func brokenJSON(data []byte) error {
	fault := domain.Fault{Detail: "The body is not valid JSON."}
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		fault.Detail = sentence("The body is not valid JSON: at byte ", broken.Offset, ", ", broken)
	}
	return domain.Invalid(fault)
}

// sheetBody takes a file under any of the types that browsers and tools give a
// CSV, curl's default among them. The sheet's own reader sees what it really is.
func sheetBody(header http.Header, data []byte) ([]byte, error) {
	switch mediaType(header) {
	case formType:
		_, params, _ := mime.ParseMediaType(header.Get("Content-Type")) // without a boundary the form fails below
		var err error
		if data, err = uploadedFile(data, params["boundary"]); err != nil {
			return nil, err
		}
	case "", csvType, "text/plain", "text/tab-separated-values", "application/csv", "application/vnd.ms-excel",
		"application/octet-stream", "application/x-www-form-urlencoded":
	default:
		return nil, domain.Refuse(domain.UnsupportedMediaType, "Send the sheet as text/csv, or upload it in a form's field named file.")
	}
	header.Set("Content-Type", csvType)
	return data, nil
}

// uploadedFile refuses a form with anything else in it: a field such as dry_run must not be ignored silently.
func uploadedFile(form []byte, boundary string) (file []byte, err error) {
	parts := multipart.NewReader(bytes.NewReader(form), boundary)
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && file != nil {
			return file, nil
		}
		if err == nil && (file != nil || part.FormName() != "file" && part.FileName() == "") {
			return nil, domain.InvalidField(part.FormName(), "The form takes one file and nothing else. Options go in the query.")
		}
		if err == nil {
			file, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, domain.InvalidField("file", "The form has no file that can be read. Upload the sheet in a field named file.")
		}
	}
}
