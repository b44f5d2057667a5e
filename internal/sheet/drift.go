package sheet

// drift follows a running number on a sheet, such as a score. One slip puts
// every later number out by as much, and only the slip is a fault. It forgives
// nothing until there has been one.
type drift struct {
	by   int
	lost bool // a fault has hidden the right number, so the next one is taken on trust
}

func (d *drift) agrees(written, right int) bool {
	ok := d.lost || written == right || written == right+d.by
	d.by, d.lost = written-right, false
	return ok
}
