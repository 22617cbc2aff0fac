package pipeline

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/reader"
	"github.com/gridmill/gridmill/writer"
)

// keptColumns are the input's other columns, over all inputs.
type keptColumns struct {
	columns []writer.Column
	slots   map[string]int  // by the name in the input
	taken   map[string]bool // names that a renamed column must avoid
	fields  []string
}

func newKeptColumns(names []string, p *plan) *keptColumns {
	k := &keptColumns{slots: map[string]int{}, taken: map[string]bool{}}
	k.fields = slices.Concat(fieldNames(commonFields), fieldNames(p.extraFields), p.ownKeys)
	for _, name := range names {
		k.taken[name] = true
	}
	for _, name := range names {
		if _, seen := k.slots[name]; !seen {
			k.slots[name] = len(k.columns)
			name = k.outputName(name)
			k.columns = append(k.columns, writer.Column{Name: name})
			k.taken[name] = true
		}
	}
	return k
}

// outputName moves a column out of the way of the field with its name.
func (k *keptColumns) outputName(name string) string {
	if _, known := k.slots[name]; !slices.Contains(k.fields, name) && (known || !k.taken[name]) {
		return name
	}
	for name = "input_" + name; k.taken[name]; {
		name = "input_" + name
	}
	return name
}

func (w *worker) writeKept(record int) error {
	k := w.run.kept
	w.keptValues = w.batch.Kept(record, w.keptValues[:0])
	w.keptSlots = resize(w.keptSlots, len(k.columns))
	clear(w.keptSlots)
	for i := range w.keptValues {
		if slot, known := k.slots[w.keptValues[i].Name]; known {
			w.keptSlots[slot] = &w.keptValues[i]
		}
	}
	// So that lines with no note come out as they went in.
	bare := w.run.cfg.Format == writer.Text && len(k.columns) == 1 && k.columns[0].Name == "note"
	for _, value := range w.keptSlots {
		if !bare || value != nil && len(value.Text) > 0 {
			w.writeValue(value)
		}
	}
	return w.writeLateColumns(record)
}

// writeLateColumns handles those that the head of the input did not show.
func (w *worker) writeLateColumns(record int) error {
	for i := range w.keptValues {
		value := &w.keptValues[i]
		if _, known := w.run.kept.slots[value.Name]; known || len(value.Text) == 0 {
			continue
		}
		if w.out.Extra(w.run.kept.outputName(value.Name)) {
			w.writeValue(value)
		} else if !w.malformed(record) {
			return fmt.Errorf("%sthe column %.40q first appears here, after the header was written; keep it with --format jsonl, or drop it with --fields and no --keep",
				w.at(w.batch.Lines[record]), value.Name)
		}
	}
	return nil
}

func (w *worker) writeValue(value *reader.Value) {
	switch {
	case value == nil:
		w.out.Null()
	case value.JSON:
		w.out.JSON(value.Text)
	default:
		w.out.Text(value.Text)
	}
}
