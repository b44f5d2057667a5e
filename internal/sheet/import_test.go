package sheet_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/sheet"
)

func sample(t tester, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String("Round\tZoë\tBen\r\n1\t13\t0\r\n2\t8\r\n")
		return text
	}
	for name, text := range map[string]string{
		"old Mac line ends":      "player,points\rZoë,13\rBen,0\rZoë,8",
		"UTF-16 big-endian":      utf16(unicode.BigEndian, unicode.UseBOM),
		"separator line":         "sep=:|player:points|Zoë:13|Ben:0|Zoë:8",
		"spaces round quotes":    `"player" , "points"| "Zoë" , "13" |"Ben", 0|Zoë,8`,
		"quotes in notes":        `player,points,note|Zoë,13,"Lucky" start|Ben,0,"two|lines"|Zoë,8,6" nail`,
		"name spelt otherwise":   "player,points|Zoë,13|Ben,0|ZOE\u0308.,8",
		"numbers":                "player;points|Zoë;1.3E+01|Ben;0,00|Zoë;８",
		"bust marks":             "player,rolls,outcome,points|Zoë,-,Held,13|Ben,X,BUST,–|Zoë,\"4, 4\",hold,",
		"grand total":            "player,points|Zoë,13|Ben,0|Zoë,8|Total,21",
		"summed columns":         "round,player,points,score|1,Zoë,13,13|1,Ben,0,0|2,Zoë,8,21|Total,,21,34",
		"a total for each":       "round,player,points|1,Zoë,13|1,Ben,0|2,Zoë,8|Total,Zoë,21|Total,Ben,0",
		"name beside player":     "name,player,points|Friday,Zoë,13|Friday,Ben,0|Friday,Zoë,8",
		"no round column":        "Club night|Zoë;Ben|13;0|8",
		"blank corner":           ",Zoë,Ben|1,13,0|2,8,|Total,21,0",
		"totals in the margin":   ",Zoë,Ben|,13,0|,8,|Total,21,0",
		"indented":               ",,|,Round,Zoë,Ben|,R1,13,x|,Round 2,8",
		"league round in title":  "Round,3|Hall,East|Round,Zoë,Ben|1,13,0|2,8",
		"notes on paper":         "Round,Zoë,Ben,Notes,Checked by|1,13,0,table 4,Cara|2,8,,,Cara",
		"rounds not yet played":  "Round,Zoë,Ben|1,13,0|2,8,|3,,|4,,|TOTAL:,21,0|Good game",
		"right to left":          "Ben,Zoë,Round|0,13,1|,8,2",
		"rounds on the right":    "Zoë,Ben,Round|13,0,1|8,,2",
		"comma in a semi title":  "Pig, round, one|Round;Zoë;Ben|1;13;0|2;8",
		"subtotal on the way":    "Round,Zoë,Ben|1,13,0|Subtotal,13,0|2,8",
		"pig for a bust":         "Round,Zoë,Ben|1,13,PIG|2,8",
		"players down the side":  "Club night|Name,Round 1,Round 2,Round 3,Total|Zoë,13,8,,21|Ben,X,,,0||Good game",
		"bare rounds across":     "Round,1,2|Zoë,13,8|Ben,0",
		"no corner across":       ",1st,2nd|Zoë,13,8|Ben,0|Total,13,8",
		"any corner across":      "Pupil;R1;R2|Zoë;13;8|Ben;0",
		"foreign rounds across":  "Name,Runde 1,Runde 2,Points|Zoë,13,8,21|Ben,0,,0",
		"across from the right":  "Points,R2,R1,Player|21,8,13,Zoë|0,,0,Ben",
		"rolls in columns":       "Player,R1,R2,R3,Points|Zoë,4,6,3,13|Ben,1,,,0|Zoë,4,4,,8",
		"round 1 in a title":     "Round,1|Class,4|Round,Zoë,Ben|1,13,0|2,8",
		"notes first":            "Notes,Zoë,Ben|good start,13,0|,8",
		"labels under a title":   "Class,Oak|,Zoë,Ben|Rd 1,13,0|Rd 2,8",
		"note with a comma":      "round,player,points|1,Zoë,13|1,Ben,0|2,Zoë,8|Total,,21|Stopped for dinner, back at 7",
		"note under paper":       "Zoë,Ben|13,0|8||Dinner",
		"the header again":       "player,points|Zoë,13|Ben,0|player,points|Zoë,8",
		"unlabelled index first": ",player,points|0,Zoë,13|1,Ben,0|2,Zoë,8",
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := summary(mustImport(t, lines(text), options(""))), "Zoë 21, Ben 0; Ben to play"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestWhatASheetMeans(t *testing.T) {
	for _, c := range []struct{ name, settings, text, want string }{
		{"running totals", "totals", "Round,A,B|1,13,0|2,13,20|3,X,25|4,0,-|5,20|Total,20,25", "A 20, B 25; B to play"},
		{"a running total wiped", "totals two_dice", "Round,A,B|1,13,5|2,0,X|3,4,9", "A 4, B 9; A to play"},
		{"a wipe on paper", "two_dice", "Round,A,B|1,13,5|2,wiped,0", "A 0, B 5; A to play"},
		{"a wipe shown by the score", "two_dice", "player,points,score|A,13,13|A,0,0", "A 0; A to play"},
		{"last turns", "last_turn_for_everyone target=20", "Round,A,B|1,5,20|2,16", "A 21, B 20; A won"},
		{"hog", "hog", "player,rolls|A,6 + 5 + 4|B,2+1", "A 15, B 0; A to play"},
		{"timeouts", "", "player,rolls,outcome,points|A,4 6,timed_out,10|B,5,timed out,0", "A 10, B 0; A to play"},
		{"resigning out of turn", "", "player,outcome,points|C,resigned,|A,,5|B,,6", "A 5, B 6, C 0; A to play"},
		{"a leader resigns on paper", "last_turn_for_everyone", "Round,A,B,C|1,100,5,7|2,resigned", "A 100, B 5, C 7; C won"},
		{"teams", "", "round,player,team,points|1,A,Red,5|1,B,,6|2,C,Red,7", "A 12, B 6, C 12; B to play"},
		{"players named like marks", "", "Round,X,13,bust|1,5,6,7", "X 5, 13 6, bust 7; X to play"},
		{"a player named Total", "", "player,points|Total,5|Ben,6", "Total 5, Ben 6; Total to play"},
		{"players named like a bust", "", "Pig,Wolf|5,pig", "Pig 5, Wolf 0; Pig to play"},
		{"players named like rounds", "", "Round,R1,R2|1,5,6", "R1 5, R2 6; R1 to play"},
		{"a player named Winner", "", "player,points|Winner,5|Bell,6", "Winner 5, Bell 6; Winner to play"},
		{"running totals across", "totals", "Player,R1,R2|A,13,20|B,0,5", "A 20, B 5; A to play"},
		{"the bell", "", "Round,A,B|1,5,6|2,7|Bell|Winner,A|Total,12,6", "A 12, B 6; A won"},
		{"the bell before a point", "", "player,points|A,0|Bell", "A 0; abandoned"},
		{"a winner who is marked", "", "A,B|5,100|,Winner", "A 5, B 100; B won"},
		{"a team that won", "target=10", "round,player,team,points|1,A,Red,5|1,B,,6|2,C,Red,7|Winners,A and C", "A 12, B 6, C 12; A won"},
		{"an apostrophe of its own", "", "player,points|'t Hooft,5|'=1+1,6", "'t Hooft 5, =1+1 6; 't Hooft to play"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := summary(mustImport(t, lines(c.text), options(c.settings))); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestEveryFaultIsToldOnce(t *testing.T) {
	for _, c := range []struct{ name, settings, text, places, gist string }{
		{"empty", "", " |,,", "1:", "empty"},
		{"workbook", "", "PK\x03\x04", "1:", "workbook"},
		{"no header", "", "Pig club|Friday", "1:", "No header"},
		{"a first turn that is spoiled", "", "Date,A,B|2026-03-14,n/a,5", "2:A", "not a number"},
		{"marks above the first round", "", ",A,B|,-,-|Round 1,5,6", "2:Round", "not a round"},
		{"no turns", "", "|Round,A,B", "2:", "no turns"},
		{"no player column", "", "round,points,score|1,5,5", "1:player", "no player column"},
		{"two points columns", "", "player,points,Points|A,5,6", "1:points", "B and C"},
		{"open quote", "", `player,points,note|A,5,"oops|B,6,"fine"`, "2:", "not closed"},
		{"rows as a spreadsheet counts", "", `Title||player,points,note|A,5,"a|b"||B,1`, "6:points", "cannot make 1"},
		{"decimal comma", "", "player,points|A,13,5", "2:C", "no heading"},
		{"numbers", "", "player,points|A,13.5|B,2.000|A,-5|B,NaN|A,", "2:points 3:points 4:points 5:points 6:points", "not a number"},
		{"rolls", "", "player,rolls|A,4 7|B,1 4|A,four|B,3+4", "2:rolls 3:rolls 4:rolls 5:rolls", "not 7"},
		{"outcome", "", "player,rolls,outcome|A,4 5,bust|B,4,won", "2:outcome 3:outcome", "held, not bust"},
		{"a slip carried on", "", "player,points,score|A,5,5|A,5,11|A,5,16|A,5,22", "3:score 5:score", "10, not 11"},
		{"a slip put right", "", "player,points,score|A,5,5|A,5,11|A,5,15", "3:score", "10, not 11"},
		{"scores after a bad turn", "", "player,points,score|A,?,5|A,5,10|A,5,16", "2:points 4:score", "not a number"},
		{"missing row", "", "round,player,points,score|1,A,5,5|1,B,5,5|2,A,5,10|3,A,5,15|3,B,5,15|4,A,5,20", "5:player", "B's turn"},
		{"swapped rows", "", "player,points|A,5|B,5|C,5|A,5|C,5|B,5|A,5|B,5|C,5|A,5", "6:player", "B's turn"},
		{"misspelt name", "", "player,points|A,5|B,5|A,5|Bee,5|A,5|B,5|A,5|B,5|A,5|B,5|A,5", "5:player", "misspelt"},
		{"late newcomer", "", "round,player,points,score|1,A,5,5|1,B,5,5|2,Ay,5,10|2,B,5,10|3,A,5,15", "4:round", "no turn in round 1"},
		{"no name", "", "round,player,points|1,A,5|1,B,5|2,,5|2,B,5|3,A,5", "4:player", "whose turn"},
		{"a bad name", "", "player,points|A\x01,5", "2:player", "control"},
		{"after resigning", "", "player,outcome,points|A,,5|B,,5|C,,5|A,resigned,|A,,5", "6:player", "already resigned"},
		{"after the end", "target=10", "player,points|A,10|B,5|A,5|B,?", "3: 5:points", "A had already won"},
		{"wrong grand total", "", "player,points|A,5|B,6|Total,12", "4:points", "11, not 12"},
		{"teams without rounds", "", "player,team,points|A,Red,5", "2:team", "round column"},
		{"another variant", "pig", "player,points,variant|A,5,hog|B,5,hog", "2:variant", `"hog"`},
		{"gaps", "", "Round,A,B|1,,5|2,5,|3,5,5|Total,10,10", "2:A 3:B", "no turn here"},
		{"missing round", "", "Round,A,B|1,5,5|3,5,5|4,5,5", "3:Round", "round 2 comes next"},
		{"totals after a bad round", "", "Round,A,B|one,5,5|2,5,5|Total,10,10", "2:Round", "not a round"},
		{"a first turn missing", "", "player,points|A,5|A,5|B,5|A,5|B,5|A,5", "4:player", "no turn in the first round"},
		{"unlabelled totals", "", "Round,A,B|1,5,5|,5,5", "3:Round", "not a round"},
		{"falling total", "totals", "Round,A|1,13|2,5|3,20|4,25", "3:A", "falls from 13 to 5"},
		{"nameless column", "", "Round,A,,B|1,5,6,7", "1:C", "no player's name"},
		{"the same name twice", "", "Round,Sam,SAM|1,5,6", "1:C", "Two players"},
		{"a spoiled column is no note", "", "Round,A,B,C|1,5,6,#REF!", "2:C", "not a number"},
		{"blank busts that pair up", "", "A,B|13,|,21|20,8", "2:B 3:A", "Write 0 for a bust"},
		{"a round of blank busts", "", "Round,A,B|1,5,6|2,,|3,7,8", "3:A 3:B", "Write 0 for a bust"},
		{"a dated round of blank busts", "", "Date,A,B|2026-03-14,5,6|2026-03-14,,|2026-03-14,7,8", "3:A 3:B", "Write 0 for a bust"},
		{"blank busts across", "", "Player,R1,R2,R3|A,13,,20|B,,21,8", "2:R2 3:R1", "Write 0 for a bust"},
		{"a first bust left blank", "", "player,points|A,13|B,", "3:points", "Write 0 for a bust"},
		{"a wrong total across", "", "Player,R1,R2,Points|A,5,6,11|B,7,0,8", "3:Points", "7, not 8"},
		{"a round missing across", "", "Player,R1,R3|A,5,6", "1:R3", "round 2 comes next"},
		{"the same name twice across", "", "Player,R1,R2|Sam,5,6|SAM,5,6", "3:Player", "Two players"},
		{"points without a name across", "", "Player,R1,R2|A,5,6|,5,6", "3:Player", "no player's name"},
		{"the wrong winner", "", "Round,A,B|1,100,|Winner,B", "3:B", "is A, not B"},
		{"the wrong winner marked", "", "Round,A,B|1,100,|Winner,,x", "3:C", "is A, not B"},
		{"the wrong winner under a long sheet", "", "player,points|A,5|B,100|Winner,A", "4:B", "is B, not A"},
		{"the wrong winner across", "", "Player,R1|A,5|B,100|Winner,A", "4:B", "is B, not A"},
		{"a winner too soon", "", "Round,A,B|1,60,5|Winner,A", "3:B", "Check the target"},
		{"a winner who did not play", "", "Round,A,B|1,100,|Winner,Cy", "3:B", "not one of the players"},
		{"play after the bell", "", "Round,A,B|1,5,6|Bell|2,7", "4:", "bell had already"},
		{"an unknown variant", "", "player,points,variant|A,5,bacon", "2:variant", "not a possible variant"},
		{"two targets", "", "Round,A,Target|1,5,50|2,0,60", "3:Target", "one target"},
		{"a second game", "", "game,player,points|1,A,5|2,A,5", "3:game_id#many_games", "as a season"},
		{"a broken name", "", "\ufeffplayer,points|Zo\xeb,5", "1:#encoding", "not UTF-8"},
		{"an old workbook", "", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "1:", "Save As"},
		{"turns above the header", "", "Round,A,B|1,5,6|player,points|A,5", "2:", "above the header"},
	} {
		t.Run(c.name, func(t *testing.T) {
			refusal := mustRefuse(t, lines(c.text), options(c.settings), domain.InvalidSheet)
			if placesOf(refusal.Faults) != c.places || !strings.Contains(refusal.Detail, c.gist) {
				t.Errorf("got %+v, want faults at %s and %q in the first", refusal.Faults, c.places, c.gist)
			}
		})
	}
}

func TestOptionsReachTheGame(t *testing.T) {
	o := options("")
	o.ExternalID, o.PlayedAt, o.Rules.AnnounceRolls = "night-7", o.Now.AddDate(0, 0, -1), true
	g := mustImport(t, lines("player,rolls,outcome,player_external_id|A,4 5,,m1|B,6,resigned,"), o).Game
	seat := domain.Seat{Kind: domain.LocalSeat, Name: "A", AccountID: o.HostID, ExternalID: "m1"}
	if g.ID != o.ID || g.HostID != o.HostID || g.ExternalID != o.ExternalID || !g.PlayedAt.Equal(o.PlayedAt) ||
		!g.CreatedAt.Equal(o.Now) || g.Rules.Dice != domain.TableDice || g.Seats[0] != seat {
		t.Errorf("got %+v", g)
	}
	_ = mustRefuse(t, lines("player,points|A,5"), options("pass_the_pigs"), domain.InvalidRequest)
}

func TestLimits(t *testing.T) {
	busts := func(turns int) string { return "player,points\n" + strings.Repeat("A,0\n", turns) }
	if g := mustImport(t, busts(domain.MaxEvents-3), options("")); g.Game.Status != domain.Playing {
		t.Errorf("the longest game is %s", g.Game.Status)
	}
	for _, text := range []string{
		busts(domain.MaxEvents - 2),
		busts(2 * domain.MaxEvents),
		"player,rolls\nA," + strings.Repeat("2 ", domain.MaxEvents),
		"A,B\n" + strings.Repeat("0,0\n", domain.MaxEvents-1),
		busts(1) + strings.Repeat(" ", sheet.MaxBytes),
	} {
		_ = mustRefuse(t, text, options(""), domain.TooLarge)
	}

	long, paper := "player,points", "Round"
	for i := range domain.MaxSeats {
		long, paper = fmt.Sprintf("%s\nP%d,0", long, i), fmt.Sprintf("%s,P%d", paper, i)
	}
	mustImport(t, long, options(""))
	mustImport(t, paper+"\n1,0", options(""))
	for _, text := range []string{long + "\nZ,0", paper + ",Z\n1,0"} {
		if refusal := mustRefuse(t, text, options(""), domain.InvalidSheet); !strings.Contains(refusal.Detail, "at most 100 players") {
			t.Errorf("got %s", refusal.Detail)
		}
	}

	refusal := mustRefuse(t, "player,points\nA,1\n"+strings.Repeat("A,?\n", 500), options(""), domain.InvalidSheet)
	if len(refusal.Faults) != sheet.MaxFaults || refusal.Faults[0].Row != 2 || !strings.Contains(refusal.Detail, "many more") {
		t.Errorf("got %d faults and %q", len(refusal.Faults), refusal.Detail)
	}
}
