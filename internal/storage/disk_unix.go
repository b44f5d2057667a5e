//go:build !windows

package storage

import "golang.org/x/sys/unix"

// DiskOf measures the file system that a folder is on.
func DiskOf(folder string) (Disk, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(folder, &stat)
	block := uint64(stat.Bsize)
	return Disk{Total: stat.Blocks * block, Free: uint64(stat.Bavail) * block}, err //nolint:unconvert // it is signed on FreeBSD
}
