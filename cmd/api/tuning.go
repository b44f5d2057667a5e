package main

import (
	"io"
	"runtime"

	oapi "github.com/oapi-codegen/runtime"
	"github.com/segmentio/encoding/json"
)

// tune makes the settings that hold for the whole process, until the function that it gives is called.
func tune() (done func()) {
	oapi.SetJSONCodec(quickReplies{})
	// Little stays in memory and each request makes garbage, so the collector would run all the time.
	// Ballast that is never touched spaces it out. A higher GOGC would too, but would also multiply a large heap.
	ballast := make([]byte, 12<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// quickReplies writes what encoding/json would, sooner. What callers send is still read by the standard library.
type quickReplies struct{ oapi.StdJSONCodec }

func (quickReplies) MarshalWrite(w io.Writer, value any) error {
	return json.NewEncoder(w).Encode(value)
}

func (q quickReplies) UnmarshalRead(r io.Reader, into any) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return q.Unmarshal(data, into)
}
