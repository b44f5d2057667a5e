package storage

import "golang.org/x/sys/windows"

// DiskOf measures the file system that a folder is on.
func DiskOf(folder string) (disk Disk, err error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return disk, err
	}
	err = windows.GetDiskFreeSpaceEx(name, &disk.Free, &disk.Total, nil)
	return disk, err
}
