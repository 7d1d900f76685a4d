package dir

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// link gives the file a second name in folder, which saves writing it again,
// and reports whether it did. A link would miss the group or the access list
// that a shared folder gives to its new files, so such a folder gets a copy.
func link(file *os.File, folder *os.Root, name string) bool {
	target, err := folder.Open(".")
	if err != nil {
		return false
	}
	defer func() { _ = target.Close() }()
	if info, err := target.Stat(); err != nil || info.Mode()&fs.ModeSetgid != 0 {
		return false
	}
	if _, err := unix.Fgetxattr(int(target.Fd()), "system.posix_acl_default", nil); err == nil {
		return false
	}
	return unix.Linkat(unix.AT_FDCWD, file.Name(), int(target.Fd()), name, 0) == nil
}
