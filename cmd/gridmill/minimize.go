package main

import (
	"github.com/spf13/cobra"

	"github.com/gridmill/gridmill/pipeline"
)

func minimizeCommand(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "minimize [FILE...]",
		Short: "Remove clues until none can go",
		Long: `Remove clues, in an order set by the seed, until none can go.

The solution stays the same. A puzzle that is not unique is reported, and written unchanged.`,
		Example: "  gridmill minimize puzzles.txt --seed 1 --fields puzzle,clues",
		RunE: func(cmd *cobra.Command, files []string) error {
			seed, err := s.settleSeed(cmd)
			if err != nil {
				return err
			}
			return s.run(cmd, request{job: pipeline.Minimize{Seed: seed}, inputs: inputsNamed(files)})
		},
	}
	s.addSeedFlag(cmd)
	s.addStreamFlags(cmd)
	s.addShardFlags(cmd)
	return cmd
}
