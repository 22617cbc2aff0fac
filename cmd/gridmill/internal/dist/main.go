// Dist builds the release archives and their checksums. Run it from the root of
// the module. It needs nothing but Go.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	version := flag.String("version", "devel", "the version to stamp in")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if err := release(*version, *out); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string) error {
	scratch, err := os.MkdirTemp("", "gridmill-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := releaser{version: version, scratch: scratch, common: filepath.Join(scratch, "common")}
	if err := errors.Join(r.gatherCommonFiles(), os.MkdirAll(out, 0o777)); err != nil {
		return err
	}
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, archive, err := r.archive(system, arch)
			if err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
			fmt.Println(filepath.Join(out, name))
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

type releaser struct{ version, scratch, common string }

func (r releaser) build(to, tags string, env ...string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-tags", tags, "-ldflags", "-s -w -X main.stampedVersion="+r.version, "-o", to, "./cmd/gridmill")
	cmd.Env, cmd.Stderr = append(append(os.Environ(), "CGO_ENABLED=0"), env...), os.Stderr
	return cmd.Run()
}

func (r releaser) gatherCommonFiles() error {
	tool := filepath.Join(r.scratch, "gridmill.exe")
	errs := []error{r.build(tool, "manpages"), os.CopyFS(filepath.Join(r.common, "docs"), os.DirFS("docs"))}
	for _, folder := range []string{"man", "completions", "benchmarks"} {
		errs = append(errs, os.MkdirAll(filepath.Join(r.common, folder), 0o777))
	}
	errs = append(errs, exec.Command(tool, "manpages", filepath.Join(r.common, "man")).Run())
	for shell, name := range map[string]string{"bash": "gridmill.bash", "zsh": "_gridmill", "fish": "gridmill.fish", "powershell": "gridmill.ps1"} {
		script, err := exec.Command(tool, "completion", shell).Output()
		errs = append(errs, err, os.WriteFile(filepath.Join(r.common, "completions", name), script, 0o666))
	}
	for _, name := range []string{"README.md", "LICENSE", "benchmarks/sample.txt.zst"} {
		content, err := os.ReadFile(name)
		errs = append(errs, err, os.WriteFile(filepath.Join(r.common, name), content, 0o666))
	}
	return errors.Join(errs...)
}

func (r releaser) archive(system, arch string) (name string, archive []byte, err error) {
	name = fmt.Sprintf("gridmill_%s_%s_%s", r.version, system, arch)
	root := filepath.Join(r.scratch, system+arch)
	folder := filepath.Join(root, name)
	if err := os.CopyFS(folder, os.DirFS(r.common)); err != nil {
		return "", nil, err
	}
	if err := r.build(folder+string(filepath.Separator), "", "GOOS="+system, "GOARCH="+arch); err != nil {
		return "", nil, err
	}
	var buf bytes.Buffer
	if system == "windows" {
		zipped := zip.NewWriter(&buf)
		err = errors.Join(zipped.AddFS(os.DirFS(root)), zipped.Close())
		return name + ".zip", buf.Bytes(), err
	}
	gzipped := gzip.NewWriter(&buf)
	tarred := tar.NewWriter(gzipped)
	err = errors.Join(tarred.AddFS(os.DirFS(root)), tarred.Close(), gzipped.Close())
	return name + ".tar.gz", buf.Bytes(), err
}
