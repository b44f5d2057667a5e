package sheet

import (
	"slices"
	"strings"
	"unicode"

	"example.com/pig/internal/domain"
)

// The roles that a column can have. Most are the headings of the long layout.
const (
	colRound    = "round"
	colPlayer   = "player"
	colRolls    = "rolls"
	colOutcome  = "outcome"
	colPoints   = "points"
	colScore    = "score"
	colTeam     = "team"
	colPlayerID = "player_external_id"
	colGame     = "game_id"
	colVariant  = "variant"
	colTarget   = "target"
	colEnding   = "ending"

	colExternalID = "external_id"
	colPlayedAt   = "played_at"
	colStatus     = "status"
	colWinner     = "winner"
	colStoppedBy  = "stopped_by"
	colSeating    = "seating"

	colTotal  = "total"
	colIgnore = "ignore"
	colTime   = "time" // it only shows the order of the rows
)

// These headings are known, but their column's role depends on the others.
const (
	headsCount     = "#"
	headsFirstName = "first name"
	headsLastName  = "last name"
)

// knownLabels gives what each label stands for. It leaves out words that are also people's names, such as Ronda.
var knownLabels = byWord(map[string]string{
	colRound:   "rounds,rnd,round no,round number,round #,runde,manche,rodada,раунд",
	headsCount: "turn,no,nr,n°,tour,turno,ronde,ход",
	colPlayer: "players,player name,name,names,full name,pupil,pupils,student,students,pupil name,student name,member," +
		"members,spieler,schüler,joueur,élève,nom,jugador,alumno,nombre,giocatore,nome,jogador,speler,naam,игрок,имя",
	headsFirstName: "first,firstname,given name,forename,vorname,prénom,voornaam",
	headsLastName:  "last,lastname,surname,family name,nachname,apellido,apellidos,cognome,achternaam,фамилия",
	colRolls:       "roll,würfe",
	colPoints:      "point,pts,turn points,turn score,punkte,puntos,punti,pontos,punten,punkty,очки",
	colTotal: "totals,subtotal,grand total,sum,final,final score,total score,total points,running total,running,cumulative,so far," +
		"summe,gesamt,somme,totale,totaal,razem,итого,всего,合計,合计",
	colIgnore: "note,notes,remark,remarks,comment,comments,table,leader,lead,difference,diff,gap,margin,ahead," +
		"average,avg,mean,best,highest,busts,rank,place,position,class,age,born,birthday,date of birth,email,e mail,to go,needed," +
		"remaining,differenz,différence,écart,diferencia",
	colTime: "timestamp", colGame: "game", colPlayedAt: "played on,date,date played,datum,fecha,дата",
	colTarget: "goal,target score,first to,play to,playing to,ziel,objectif,objetivo", colWinner: "winners,won by,sieger",
	colOutcome: "", colScore: "", colTeam: "", colVariant: "", colEnding: "", colStatus: "", colSeating: "",
	colPlayerID: "", colExternalID: "", colStoppedBy: "",
})

// byWord turns lists of words, with commas between, into a table from each word, and each key, to its key.
func byWord[Key ~string](lists map[Key]string) map[string]Key {
	keys := map[string]Key{}
	for key, list := range lists {
		for word := range strings.SplitSeq(string(key)+","+list, ",") {
			keys[label(word)] = key
		}
	}
	delete(keys, "")
	return keys
}

// label folds a heading or a keyword, so that "Timed out:" and "timed_out" are one.
func label(cell string) string {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }) {
		return strings.ToLower(cell)
	}
	words := strings.FieldsFunc(domain.NameKey(cell), func(r rune) bool { return strings.ContainsRune(" _-:", r) })
	return strings.Join(words, " ")
}

// known gives what a whole cell stands for as a label, or "".
func known(cell string) string { return knownLabels[label(cell)] }

// splitHeading gives what a heading stands for, and the name in one such as "Mia total" or "Points (Mia)".
func splitHeading(cell string) (role, name string) {
	words := strings.Fields(cell)
	if role := known(cell); role != "" || len(words) < 2 || strings.HasPrefix(cell, textMark) {
		return role, ""
	}
	for _, at := range []int{len(words) - 1, 0} {
		role := known(strings.Trim(words[at], "()"))
		if slices.Contains([]string{colPoints, colScore, colTotal, colRolls}, role) {
			name := strings.Trim(strings.Join(slices.Delete(words, at, at+1), " "), "():- ")
			return role, strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s")
		}
	}
	return "", ""
}

// isHeading reports whether a cell is more likely to head a column than to name a player.
func isHeading(cell string) bool {
	role, _ := splitHeading(cell)
	return role != ""
}

// isTotal reports whether a cell marks a row of totals.
func isTotal(cell string) bool {
	role := known(cell)
	return role == colTotal || role == colScore
}

// isFact reports whether a column says something of the whole game, in any layout.
func isFact(role string) bool {
	return slices.Contains(
		[]string{colVariant, colTarget, colEnding, colPlayedAt, colExternalID, colStatus, colStoppedBy, colSeating}, role)
}
