package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pig/internal/domain"
)

const byteOrderMark = "\uFEFF"

// KnowsCharset reports whether files can be read in the encoding of this name.
func KnowsCharset(name string) bool {
	_, err := htmlindex.Get(name)
	return err == nil
}

// decode gives a file's text, with "\n" for every kind of line end. A byte-order mark overrules the charset.
func decode(data []byte, charset string, found *findings) (string, error) {
	from, err := htmlindex.Get(charset)
	if charset == "" {
		from = assumeEncoding(data, found)
	} else if err != nil {
		return "", domain.InvalidField("charset", "There is no encoding called %s. Try utf-8, windows-1252 or windows-1251.", quote(charset))
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	if err != nil {
		return "", refuseFile(CodeEncoding, "The file's text cannot be read. Save it as CSV in UTF-8.")
	}
	text := withPlainLineEnds(strings.TrimLeft(string(decoded), byteOrderMark))
	// A decoder puts this character in place of the bytes that it cannot read.
	before, _, isBroken := strings.Cut(text, string(utf8.RuneError))
	if isBroken && charset != "" && !bytes.Contains(data, []byte(string(utf8.RuneError))) {
		found.faultWithCode(CodeEncoding, 1+strings.Count(before, "\n"), "",
			"This row has a character that is not valid %s. Type it again, or choose the file's real encoding.", quote(charset))
	}
	return text, nil
}

func withPlainLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// assumeEncoding is for a file that comes without a charset. Programs depend on these three choices.
func assumeEncoding(data []byte, found *findings) encoding.Encoding {
	// In UTF-16 every digit and separator has a zero byte, always on the same side.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	isMarked := bytes.HasPrefix(data, []byte(byteOrderMark)) || bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
	isUTF16 := max(zeros[0], zeros[1]) > len(data)/8
	if isMarked || !isUTF16 && utf8.Valid(data) {
		return encoding.Nop
	}
	name, from := "Western European text (Windows-1252)", encoding.Encoding(charmap.Windows1252)
	if isUTF16 {
		name, from = "UTF-16", unicode.UTF16(unicode.Endianness(zeros[1] > zeros[0]), unicode.IgnoreBOM)
	}
	found.warnWithCode(CodeEncoding, 0, "",
		"The file is not valid UTF-8, so it was read as %s. If the names look wrong, save it as CSV UTF-8 or as a workbook, or choose its encoding.", name)
	return from
}
