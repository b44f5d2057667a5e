package domain

// AmbiguousSheet is the refusal of a sheet that may be stored once its sender has said how to read it.
type AmbiguousSheet struct {
	Refusal  *Error
	Readings []SheetReading
}

func (e *AmbiguousSheet) Error() string { return e.Refusal.Error() }
func (e *AmbiguousSheet) Unwrap() error { return e.Refusal }

// SheetReading is one way to read a sheet. Query has the parameters that choose it.
type SheetReading struct {
	Query, Detail string
	Scores        []NamedScore
}

// NamedScore is a player's score.
type NamedScore struct {
	Name  string
	Score int
}
