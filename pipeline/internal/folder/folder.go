// Package folder makes a folder that appears whole or not at all.
package folder

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A Folder is filled under a temporary name beside its own.
type Folder struct {
	name, target, temporary string

	ending sync.Mutex
	ended  bool
}

// Exists reports whether name is taken. An empty folder has nothing to lose, and does not count.
func Exists(name string) (bool, error) {
	entries, err := os.ReadDir(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return len(entries) > 0, fault(name, err)
}

// Holds reports whether file lies anywhere in the folder, or is linked to from it.
func Holds(name string, file fs.FileInfo) (found bool) {
	// What cannot be listed cannot be removed either.
	_ = fs.WalkDir(os.DirFS(name), ".", func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Stat(filepath.Join(name, path))
		found = found || err == nil && os.SameFile(info, file)
		return nil
	})
	return found
}

// Create starts the folder, and makes its parents. A symbolic link to a folder stays a link.
func Create(name string) (*Folder, error) {
	target, err := filepath.Abs(name)
	if err != nil {
		return nil, fault(name, err)
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	f := &Folder{name: name, target: target, temporary: filepath.Join(filepath.Dir(target), ".gridmill-"+rand.Text()[:10]+".tmp")}
	return f, fault(name, os.MkdirAll(f.temporary, 0o777))
}

// WriteFile adds a file, whose name has slashes between its parts.
func (f *Folder) WriteFile(name string, write func(io.Writer) error) error {
	file, err := f.create(filepath.Join(f.temporary, filepath.FromSlash(name)))
	if err == nil {
		if err = write(file); err == nil {
			err = file.Sync()
		}
		err = cmp.Or(err, file.Close())
	}
	return fault(filepath.Join(f.name, name), err)
}

func (f *Folder) create(path string) (*os.File, error) {
	f.ending.Lock()
	defer f.ending.Unlock()
	if f.ended {
		return nil, fs.ErrClosed
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}

// Commit gives the folder its name, and removes the one that had it.
func (f *Folder) Commit() error {
	f.ending.Lock()
	defer f.ending.Unlock()
	if f.ended {
		return fault(f.name, fs.ErrClosed)
	}
	old := f.temporary + ".old"
	if err := os.Rename(f.target, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault(f.name, err)
	}
	if err := os.Rename(f.temporary, f.target); err != nil {
		_ = os.Rename(old, f.target)
		return fault(f.name, err)
	}
	f.ended = true
	if err := os.RemoveAll(old); err != nil {
		return fmt.Errorf("%s is complete, but the folder that it replaces is left: %w", f.name, err)
	}
	return nil
}

// Discard drops what was written. It does nothing after Commit, and may be called from any goroutine.
func (f *Folder) Discard() {
	f.ending.Lock()
	defer f.ending.Unlock()
	if !f.ended {
		f.ended = true
		_ = os.RemoveAll(f.temporary)
	}
}

// fault names the user's path rather than the temporary one.
func fault(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
