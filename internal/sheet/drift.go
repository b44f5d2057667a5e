package sheet

// drift checks a running number on a sheet, such as a score. One wrong sum puts every later number
// out by the same amount. drift remembers that amount, so that only the first of them is reported.
type drift struct {
	by   int
	lost bool // a fault has hidden the right number, so the next one is taken on trust
}

func (d *drift) agrees(written, right int) bool {
	ok := d.lost || written == right || written == right+d.by
	d.by, d.lost = written-right, false
	return ok
}
