package domain

import "testing"

func TestTheWordListRefusesWholeWordsOnly(t *testing.T) {
	list := NewBlocklist("# insults\r\nAss\r\n  crétin , \"jerk\"\n\nbig bad wolf # a phrase\n1488\na$$\nдурак\nscheiße\n")
	for _, name := range []string{
		"ass", "ASS", "Big Ass", "ass42", "x_ass_x", "Äss", "ａｓｓ", "a\u200bss", "A.S.S", "I am a s s", "Cretin", "CRÉTIN", "cre\u0301tin", "Jerk's mum",
		"The Big-Bad Wolf", "Bo 1488", "a$$", "Дурак", "SCHEISSE", "jerk!", "🐷jerk",
	} {
		if CodeOf(list.Check("/name", name)) != NameRefused {
			t.Errorf("%q is allowed", name)
		}
	}
	for _, name := range []string{"Cassandra", "Bass", "Assam", "Classic", "Jerky", "As S", "Big Wolf", "Bo 14880", "A", "insults", "a phrase", ""} {
		if err := list.Check("/name", name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}
