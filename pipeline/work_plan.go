package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/pipeline/internal/sealed"
	"github.com/gridmill/gridmill/writer"
)

// A workPlan is what a work folder was made for, and where its shards lie.
type workPlan struct {
	// ID ties each shard's receipt to this plan.
	ID     string       `json:"id"`
	Order  workOrder    `json:"order"`
	Inputs []inputStamp `json:"inputs"`
	Slices []slice      `json:"slices"`
}

func (p *workPlan) identify() string {
	summer := sealed.NewSummer(io.Discard)
	encoder := json.NewEncoder(summer)
	_ = encoder.Encode(p.Order)
	for _, in := range p.Inputs {
		_ = encoder.Encode(in.Sum)
	}
	return summer.Sum().XXH64
}

// A workOrder is all that a job's output depends on, but for the inputs' content.
type workOrder struct {
	Job    string `json:"job"`
	Shards int    `json:"shards"`
	// Files are quoted, since JSON cannot hold every file name.
	Files []string `json:"files"`
	// Options leave out zero values, so that a release may add one.
	Options map[string]string `json:"options"`
}

var compressionSuffixes = map[writer.Compression]string{writer.Zstd: ".zst", writer.Gzip: ".gz"}

func newWorkOrder(p *plan, cfg *Config, shards int) workOrder {
	order := workOrder{Job: p.name, Shards: shards, Options: map[string]string{}}
	for _, in := range cfg.Inputs {
		order.Files = append(order.Files, strconv.Quote(in.Name))
	}
	options := map[string]any{"--column": cfg.Column, "--answer-column": cfg.AnswerColumn}
	if cfg.Output != nil {
		options["the output"] = cfg.Format.String() + compressionSuffixes[cfg.Compression]
		options["--fields"], options["--keep"] = strings.Join(cfg.Fields, ","), cfg.Keep
		options["--blank"] = strings.Trim(string(cfg.Blank), ".\x00")
	}
	maps.Copy(options, p.options)
	for name, value := range options {
		if !reflect.ValueOf(value).IsZero() {
			order.Options[name] = strings.ToValidUTF8(fmt.Sprint(value), "?")
		}
	}
	return order
}

func (o workOrder) differenceFrom(now workOrder) error {
	switch {
	case o.Job != now.Job:
		return fmt.Errorf("%s, not %s", o.Job, now.Job)
	case o.Shards != now.Shards:
		return fmt.Errorf("%d shards, not %d", o.Shards, now.Shards)
	case !slices.Equal(o.Files, now.Files):
		return fmt.Errorf("the input was %.200s, and is now %.200s", strings.Join(o.Files, " "), strings.Join(now.Files, " "))
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(o.Options)), slices.Sorted(maps.Keys(now.Options))) {
		if was, is := o.Options[name], now.Options[name]; was != is {
			return fmt.Errorf("%s was %s, and is now %s", name, cmp.Or(was, "not set"), cmp.Or(is, "not set"))
		}
	}
	return nil
}

// An inputStamp's time only saves reading a file that shows no sign of change.
type inputStamp struct {
	sealed.Sum
	Modified int64 `json:"modified_ns"`
}

func stampOf(ctx context.Context, in Input) (stamp inputStamp, err error) {
	info, err := os.Stat(in.Name)
	if err != nil {
		return stamp, in.fault(err)
	}
	stamp.Modified = info.ModTime().UnixNano()
	stamp.Sum, err = sealed.Copy(ctx, io.Discard, in.Name)
	return stamp, err
}

func stampAll(ctx context.Context, inputs []Input) (stamps []inputStamp, err error) {
	stamps = make([]inputStamp, len(inputs))
	for i := 0; i < len(inputs) && err == nil; i++ {
		stamps[i], err = stampOf(ctx, inputs[i])
	}
	return stamps, err
}

// checkInputs finds an input that has changed. An audit trusts no time stamp.
func (f *WorkFolder) checkInputs(ctx context.Context, audit bool) error {
	if f.stored == nil {
		return nil
	}
	for i, in := range f.cfg.Inputs {
		known := &f.stored.Inputs[i]
		info, err := os.Stat(in.Name)
		if err == nil && info.Size() == known.Size && info.ModTime().UnixNano() == known.Modified && (f.audited || !audit) {
			continue
		}
		stamp, err := stampOf(ctx, in)
		if err != nil {
			return err
		}
		if stamp.Sum != known.Sum {
			return f.refusal(fmt.Errorf("%s has changed since the folder was made", in.Name))
		}
		*known = stamp
	}
	f.audited = f.audited || audit
	return nil
}
