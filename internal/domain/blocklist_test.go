package domain

import "testing"

func TestTheWordListRefusesWholeWordsOnly(t *testing.T) {
	list := NewBlocklist("# insults\r\nAss\r\n  crétin , \"jerk\"\n\nbig bad wolf # a phrase\n1488\na$$\nдурак\nscheiße\n")
	for _, name := range []string{
		"ass", "ASS", "Big Ass", "ass42", "x_ass_x", "Äss", "ａｓｓ", "a\u200bss", "A.S.S", "I am a s s", "CRÉTIN", "cre\u0301tin", "Jerk's mum",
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

func TestAccentsAndScriptsWithoutSpacesInTheWordList(t *testing.T) {
	list := NewBlocklist("đĩ, crétin, ass, バカ, 笨蛋, ควาย")
	for name, isAllowed := range map[string]bool{
		"Di Marco": true, "Dì": true, "Đi": true, "Cretin": true, "con đĩ": false, "ĐĨ": false, "đ.ĩ": false,
		"おまえバカ": false, "バカだ": false, "ﾊﾞｶ": false, "バ カ": false, "xバカx": false, "バカー": false, "ハカ": true, "バガ": true,
		"你是笨蛋吗": false, "笨": true, "ไอ้ควายโง่": false, "assおまえ": false, "Bassおまえ": true,
	} {
		if list.Allows(name) != isAllowed {
			t.Errorf("%q: allowed should be %v", name, isAllowed)
		}
	}
}
