package handlers

import (
	"bytes"
	"cmp"
	"encoding/json"
)

// jsonWriter writes a JSON reply that is too long to be held whole. It only opens and closes
// objects and lists: all that goes in them is encoded by package json.
type jsonWriter struct {
	out *bytes.Buffer
	// closers has the bracket that ends each open object or list, the innermost last.
	closers    []byte
	needsComma bool
	// err is the first failure to encode a value.
	err error
}

// next begins a field with this name, or with an empty name an item of a list or the whole reply.
func (j *jsonWriter) next(name string) {
	if j.needsComma {
		j.out.WriteByte(',')
	}
	if name != "" {
		j.out.WriteString(`"` + name + `":`)
	}
}

func (j *jsonWriter) beginObject()          { j.begin("", '{', '}') }
func (j *jsonWriter) beginList(name string) { j.begin(name, '[', ']') }

func (j *jsonWriter) begin(name string, opener, closer byte) {
	j.next(name)
	j.out.WriteByte(opener)
	j.closers, j.needsComma = append(j.closers, closer), false
}

// end closes the innermost object or list.
func (j *jsonWriter) end() {
	last := len(j.closers) - 1
	j.out.WriteByte(j.closers[last])
	j.closers, j.needsComma = j.closers[:last], true
	if last == 0 {
		j.out.WriteByte('\n')
	}
}

func (j *jsonWriter) add(name string, value any) {
	data, err := json.Marshal(value)
	j.next(name)
	j.out.Write(data)
	j.needsComma, j.err = true, cmp.Or(j.err, err)
}

// addItems adds to the list that is open.
func addItems[Item any](j *jsonWriter, items []Item) {
	for i := range items {
		j.add("", &items[i])
	}
}
