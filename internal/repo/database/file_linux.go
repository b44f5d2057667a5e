package database

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// fileIdentity tells a file from any copy of it, and is empty if there is no such file.
// The time of birth is needed, since a copy may get the inode of a file that was just removed.
func fileIdentity(path string) string {
	var stat unix.Statx_t
	if err := unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO|unix.STATX_BTIME, &stat); err != nil {
		return ""
	}
	return fmt.Sprintf("inode %d, born %d.%09d", stat.Ino, stat.Btime.Sec, stat.Btime.Nsec)
}
