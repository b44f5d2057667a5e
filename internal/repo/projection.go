package repo

import "gorm.io/gorm"

// transaction is one transaction that saves changes to games.
type transaction struct {
	store *core
	tx    *gorm.DB
	// steps are in the order of their games' keys.
	steps []*Step
	// accounts are those that lockAccounts has locked, by id.
	accounts map[string]*accountRow
	// afterwards is run once the transaction is on disk.
	afterwards []func()
}

// project brings every table that follows from the games up to date, in the
// games' own transaction. A projection that returns an error refuses the change.
// To add one, write it in the file of its noun, and list it here.
//
// Every transaction takes its locks in this order, and within a table by key, so that none deadlocks:
// receipts, leagues, games, players, and then the other tables in the order of this list.
func (t *transaction) project() error {
	for _, projection := range [...]func(*transaction) error{
		lockAccounts,
		checkAccounts,
		checkKeepers,
		checkBlocks,
		checkPresence,
		projectSeeks,
		projectParticipants,
		checkQuotas,
		checkNamesakes,
		projectSeatIDs,
		projectCheckpoints,
		projectRemovals,
		cleanUpGames,
		projectResults,
		projectRatings,
		projectLeagues,
		projectTables,
		projectFeeds,
		projectOutbox,
		projectCounts, // last, since every instance wants the same few rows, and holds them until it commits
	} {
		if err := projection(t); err != nil {
			return err
		}
	}
	return nil
}
