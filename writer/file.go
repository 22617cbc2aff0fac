package writer

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A File is an output that takes its name only on Commit. Until then, whatever
// has that name stays as it was. A device or a FIFO is written directly.
type File struct {
	file   *os.File
	name   string // as the user gave it
	target string // what the temporary file replaces; empty when writing directly

	ending sync.Mutex
	ended  bool
}

// Create starts a file. A symbolic link is followed, and stays a link.
func Create(name string) (*File, error) {
	f := &File{name: name}
	old, err := os.Stat(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, f.fault(err)
	case err == nil && old.IsDir():
		return nil, f.fault(errors.New("is a directory"))
	case err == nil && (!old.Mode().IsRegular() || isDescriptor(name)):
		if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return nil, f.fault(err)
		}
		return f, nil
	}
	f.target = followLinks(name)
	folder, _ := filepath.Split(f.target)
	if f.file, err = os.OpenFile(folder+".gridmill-"+rand.Text()[:10]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.fault(err)
	}
	if old != nil {
		// Some file systems have no modes, which is no reason to fail.
		_ = f.file.Chmod(old.Mode().Perm())
	}
	return f, nil
}

// isDescriptor tells names for an open file, which a rename would not reach.
func isDescriptor(name string) bool {
	return name == "/dev/stdout" || name == "/dev/stderr" || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/")
}

// followLinks also follows a link to a file that does not exist yet. Stat has
// ruled out a loop. Paths are not cleaned, since ".." may follow a linked folder.
func followLinks(name string) string {
	for {
		next, err := os.Readlink(name)
		if err != nil {
			return name
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(name)
			next = folder + next
		}
		name = next
	}
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.fault(err)
}

// Commit puts the file on disk under its name.
func (f *File) Commit() error {
	var err error
	if f.target != "" {
		err = f.file.Sync()
	}
	f.ending.Lock()
	defer f.ending.Unlock()
	if f.ended {
		return f.fault(fs.ErrClosed)
	}
	f.ended = true
	if closeErr := f.file.Close(); err == nil {
		err = closeErr
	}
	if f.target != "" {
		if err == nil {
			err = os.Rename(f.file.Name(), f.target)
		}
		if err != nil {
			_ = os.Remove(f.file.Name())
		}
	}
	return f.fault(err)
}

// Discard drops what was written. It does nothing after Commit, and may be
// called from any goroutine.
func (f *File) Discard() {
	f.ending.Lock()
	defer f.ending.Unlock()
	if f.ended {
		return
	}
	f.ended = true
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// fault names the user's file rather than the temporary one.
func (f *File) fault(err error) error {
	if err == nil {
		return nil
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
