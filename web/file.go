package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// file is one embedded file, or several joined end to end. It is hashed and
// compressed on first use, so a server whose docs nobody opens never pays for them.
type file struct {
	parts []string
	pack  func() (packed, error)
}

// packed is what is worked out once for a file.
type packed struct {
	hash    string
	gzipped []byte
}

func newFile(parts ...string) *file {
	return &file{parts: parts, pack: sync.OnceValues(func() (packed, error) { return pack(parts) })}
}

func read(parts []string) ([]byte, error) {
	var content []byte
	for _, name := range parts {
		part, err := static.ReadFile(name)
		if err != nil {
			return nil, err
		}
		content = append(content, part...)
	}
	return content, nil
}

func pack(parts []string) (packed, error) {
	content, err := read(parts)
	if err != nil {
		return packed{}, err
	}
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, err = zip.Write(content)
	if err = errors.Join(err, zip.Close()); err != nil {
		return packed{}, err
	}
	sum := sha256.Sum256(content)
	return packed{hash: hex.EncodeToString(sum[:12]), gzipped: bytes.Clone(out.Bytes())}, nil
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	body, etag, encoding, err := f.open(acceptsGzip(r.Header.Get("Accept-Encoding")))
	if err != nil {
		refuse(w, http.StatusInternalServerError, "internal", "The file could not be read.")
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentType(f.parts[0]))
	header.Set("ETag", strconv.Quote(etag))
	// Browsers ask again each time, so an upgrade never mixes old and new modules.
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	http.ServeContent(w, r, "", time.Time{}, body)
}

// open gives the file in one of its two forms, each with an ETag of its own.
func (f *file) open(zipped bool) (body io.ReadSeeker, etag, encoding string, err error) {
	p, err := f.pack()
	if err != nil {
		return nil, "", "", err
	}
	if zipped {
		return bytes.NewReader(p.gzipped), p.hash + "-gzip", "gzip", nil
	}
	content, err := read(f.parts)
	return bytes.NewReader(content), p.hash, "", err
}

func acceptsGzip(accepted string) bool {
	for choice := range strings.SplitSeq(strings.ToLower(accepted), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(choice, " ", ""), ";q=")
		if coding == "gzip" {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}

// contentType does not ask package mime, whose answers vary with the host's
// settings: a module with the wrong type would not run.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".woff2":
		return "font/woff2"
	case ".svg":
		return "image/svg+xml"
	default:
		return "text/plain; charset=utf-8"
	}
}
