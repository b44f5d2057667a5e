package middleware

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

	"example.com/pig/internal/domain"
)

const (
	jsonType  = "application/json"
	csvType   = "text/csv"
	formType  = "multipart/form-data"
	emptyJSON = "{}"
)

func mediaType(header http.Header) string {
	name, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

// leftOut reports whether a body is missing. Generated Kotlin clients send null for that.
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
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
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
		file, err := uploadedFile(data, params["boundary"])
		if err != nil {
			return nil, err
		}
		data = file
	case "", csvType, "text/plain", "text/tab-separated-values", "application/csv", "application/vnd.ms-excel",
		"application/octet-stream", "application/x-www-form-urlencoded":
	default:
		return nil, domain.Refuse(domain.UnsupportedMediaType, "Send the sheet as text/csv, or upload it in a form's field named file.")
	}
	header.Set("Content-Type", csvType)
	return data, nil
}

// uploadedFile gives the one file of a form. It refuses any other field, so that one such as dry_run is not ignored silently.
func uploadedFile(form []byte, boundary string) ([]byte, error) {
	noFile := domain.InvalidField("file", "The form has no file that can be read. Upload the sheet in a field named file.")
	parts := multipart.NewReader(bytes.NewReader(form), boundary)
	var file []byte
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && file != nil {
			return file, nil
		}
		if err != nil {
			return nil, noFile
		}
		isFile := part.FormName() == "file" || part.FileName() != ""
		if file != nil || !isFile {
			return nil, domain.InvalidField(part.FormName(), "The form takes one file and nothing else. Options go in the query.")
		}
		file, err = io.ReadAll(part)
		if err != nil {
			return nil, noFile
		}
	}
}
