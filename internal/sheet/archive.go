package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"example.com/pig/internal/domain"
)

// A workbook is a zip archive. These limits hold beside that on all its parts together, since
// only the cells are read as a stream: any other part takes many times its size in memory.
const (
	maxParts = 2000
	// maxSideBytes bounds all the parts but the largest worksheet, and maxPartBytes each that is not cells or a picture.
	maxSideBytes = 16 << 20
	maxPartBytes = 2 << 20
)

// archive is the list of a workbook's parts. Nothing in it is unpacked yet.
type archive struct {
	parts    map[string]*zip.File // by name, in lower case
	unpacked int
}

// UnpackedSize gives the bytes that reading the file as a season would unpack: none for CSV, or if it would be refused.
func (f File) UnpackedSize() int {
	if !f.isZip() {
		return 0
	}
	listed, _ := openArchive(f.Data, seasonLimits())
	return listed.unpacked
}

// openArchive goes by the sizes that the archive declares. Package zip fails a part that proves longer.
func openArchive(data []byte, most limits) (archive, error) {
	const startOfListedPart = "PK\x01\x02"
	if bytes.Count(data, []byte(startOfListedPart)) > maxParts {
		return archive{}, domain.Refuse(domain.TooLarge, "This workbook has more than %d parts. %s", maxParts, copyAdvice)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return archive{}, errDamaged()
	}
	a := archive{parts: map[string]*zip.File{}}
	largestWorksheet, largestOther := 0, 0
	for _, part := range reader.File {
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		if a.parts[name] != nil {
			return archive{}, errDamaged()
		}
		size := int(min(part.UncompressedSize64, uint64(most.unpacked)+1))
		a.parts[name] = part
		a.unpacked += size
		switch {
		case strings.HasPrefix(name, "xl/worksheets/sheet"):
			largestWorksheet = max(largestWorksheet, size)
		case name != "xl/sharedstrings.xml" && !strings.HasPrefix(name, "xl/media/"):
			largestOther = max(largestOther, size)
		}
	}
	switch {
	case a.parts["content.xml"] != nil:
		return archive{}, refuseFile("", "This is an OpenDocument file (.ods). %s", saveAsAdvice)
	case a.parts["xl/workbook.xml"] == nil:
		return archive{}, refuseFile("", "This file is neither CSV nor an .xlsx workbook. %s", saveAsAdvice)
	case a.unpacked > most.unpacked:
		return archive{}, domain.Refuse(domain.TooLarge, "This workbook would unpack to more than %d MiB. %s", most.unpacked>>20, copyAdvice)
	case a.unpacked-largestWorksheet > maxSideBytes, largestOther > maxPartBytes:
		return archive{}, domain.Refuse(domain.TooLarge, "This workbook holds too much beside its scores. %s", copyAdvice)
	}
	return a, nil
}

const copyAdvice = "Copy the scores alone into a new workbook, or save them as CSV."

func errDamaged() error {
	return refuseFile("", "This workbook is damaged, or did not arrive whole. Open it, save it again, and send the new file.")
}

// worksheetParts gives the part of each worksheet, by the id that the workbook knows it by. A chart on a sheet of its own has none.
func (a archive) worksheetParts() (map[string]*zip.File, error) {
	var list struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	err := readPart(a.parts["xl/_rels/workbook.xml.rels"], func(r io.Reader) error { return xml.NewDecoder(r).Decode(&list) })
	if err != nil {
		return nil, errDamaged()
	}
	parts := map[string]*zip.File{}
	for _, link := range list.Relationship {
		if !strings.HasSuffix(link.Type, "/worksheet") {
			continue
		}
		name := strings.ToLower(strings.ReplaceAll(link.Target, `\`, "/"))
		if !path.IsAbs(name) {
			name = "/xl/" + name
		}
		parts[link.ID] = a.parts[path.Clean(name)[1:]]
		if parts[link.ID] == nil {
			return nil, errDamaged()
		}
	}
	return parts, nil
}

// checkSharedText fails if the part with the cells' text is not whole, which excelize would pass over in silence.
func (a archive) checkSharedText(yield func() error) error {
	part := a.parts["xl/sharedstrings.xml"]
	if part == nil {
		return nil
	}
	const depthOfText = 2
	return walkPart(part, depthOfText, yield, func(xml.Token) error { return nil })
}

func readPart(part *zip.File, read func(io.Reader) error) error {
	if part == nil {
		return errDamaged()
	}
	content, err := part.Open()
	if err != nil {
		return errDamaged()
	}
	defer func() { _ = content.Close() }() // it only lets go of the decompressor
	return read(content)
}

// walkPart visits each token of a long part, and fails unless the part is well formed and matches its checksum.
// No element at itemDepth, such as a row, may be longer than maxPartBytes, which bounds the memory of any reader after it.
func walkPart(part *zip.File, itemDepth int, yield func() error, visit func(xml.Token) error) error {
	const deepest, tokensInStep = 32, 20_000
	return readPart(part, func(content io.Reader) error {
		allowance := &io.LimitedReader{R: content, N: maxPartBytes}
		decoder := xml.NewDecoder(allowance)
		depth := 0
		for count := 1; ; count++ {
			token, err := decoder.Token()
			if err == io.EOF && allowance.N > 0 { //nolint:errorlint // it is never wrapped
				return nil
			}
			if err != nil || depth > deepest {
				return errDamaged()
			}
			switch token.(type) {
			case xml.StartElement:
				depth++
				if depth <= itemDepth {
					allowance.N = maxPartBytes
				}
			case xml.EndElement:
				depth--
			}
			err = visit(token)
			if err == nil && count%tokensInStep == 0 {
				err = yield()
			}
			if err != nil {
				return err
			}
		}
	})
}
