//go:build manpages

package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// The release build runs this. The tag keeps a Markdown renderer out of the program.
func init() {
	toolCommands = append(toolCommands, &cobra.Command{
		Use: "manpages DIR", Args: cobra.ExactArgs(1), Hidden: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			cmd.Root().DisableAutoGenTag = true
			return doc.GenManTree(cmd.Root(), &doc.GenManHeader{Section: "1", Source: "gridmill " + version()}, args[0])
		},
	})
}
