package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

// decode gives a file's text, with "\n" for every kind of line end.
func decode(data []byte, wrong *faults) string {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	var from encoding.Encoding
	even, odd := countZeros(data)
	switch {
	case starts("PK\x03\x04"), starts("\xD0\xCF\x11\xE0"):
		wrong.add(1, "", "This is a workbook, not a CSV file. Save the sheet as CSV and send that.")
		return ""
	case starts("\xFF\xFE"), !starts("\xFE\xFF") && odd > len(data)/8 && odd > even:
		from = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xFE\xFF"), even > len(data)/8:
		from = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data), starts(byteOrderMark):
		from = encoding.Nop // a name with a broken character is refused in its row
	default:
		from = charmap.Windows1252
	}
	text, err := from.NewDecoder().Bytes(data)
	if err != nil {
		wrong.add(1, "", "The file's text cannot be read. Save it as CSV in UTF-8.")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(text), byteOrderMark))
}

// countZeros tells UTF-16 that has no mark: every digit and separator has a zero byte, always on the same side.
func countZeros(data []byte) (even, odd int) {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	return zeros[0], zeros[1]
}
