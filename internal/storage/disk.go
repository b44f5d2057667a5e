package storage

// Disk is the size of a file system, and the room that is left on it, in bytes.
type Disk struct{ Total, Free uint64 }

// IsNearlyFull reports whether what is left should be kept for the games that are in play.
func (d Disk) IsNearlyFull() bool {
	const reserve = 512 << 20
	return d.Free < min(reserve, d.Total/10)
}
