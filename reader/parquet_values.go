package reader

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// parquetField is a top-level column, which a list or a group spreads over several leaves.
type parquetField struct {
	name              string
	firstLeaf, leaves int
	logical           format.LogicalTypeValue
	nested            *parquet.Schema // of this field alone; nil for a plain value
}

func parquetFields(schema *parquet.Schema) (fields []parquetField) {
	leaf := 0
	for _, node := range schema.Fields() {
		f := parquetField{name: node.Name(), firstLeaf: leaf, leaves: 1}
		if !node.Leaf() || node.Repeated() {
			f.nested = parquet.NewSchema("", parquet.Group{f.name: node})
			f.leaves = len(f.nested.Columns())
		} else if t := node.Type().LogicalType(); t != nil {
			f.logical = t.Value
		}
		fields, leaf = append(fields, f), leaf+f.leaves
	}
	return fields
}

// appendText appends the field's value in one row, and reports whether that is
// JSON and not a string.
func (f *parquetField) appendText(dst []byte, values parquet.Row) (_ []byte, isJSON bool, err error) {
	if f.nested != nil {
		return f.appendNested(dst, values)
	}
	if len(values) != 1 {
		return dst, false, errors.New("its columns differ in length")
	}
	v := values[0]
	if v.IsNull() {
		return append(dst, "null"...), true, nil
	}
	switch t := f.logical.(type) {
	case *format.DateType:
		return time.Unix(int64(v.Int32())*24*60*60, 0).UTC().AppendFormat(dst, time.DateOnly), false, nil
	case *format.TimestampType:
		perSecond := int64(time.Second / t.Unit.Value.Duration())
		at := time.Unix(v.Int64()/perSecond, v.Int64()%perSecond*int64(t.Unit.Value.Duration()))
		if dst = at.UTC().AppendFormat(dst, "2006-01-02T15:04:05.999999999"); t.IsAdjustedToUTC {
			dst = append(dst, 'Z')
		}
		return dst, false, nil
	case *format.DecimalType:
		return appendDecimal(dst, v, t.Scale), true, nil
	case *format.IntType:
		if !t.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(dst, uint64(v.Uint32()), 10), true, nil
		} else if !t.IsSigned {
			return strconv.AppendUint(dst, v.Uint64(), 10), true, nil
		}
	}
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(dst, v.Boolean()), true, nil
	case parquet.Int32:
		return strconv.AppendInt(dst, int64(v.Int32()), 10), true, nil
	case parquet.Int64:
		return strconv.AppendInt(dst, v.Int64(), 10), true, nil
	case parquet.Float:
		return appendFloat(dst, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(dst, v.Double(), 64)
	case parquet.Int96:
		return append(dst, v.Int96().String()...), false, nil
	}
	return append(dst, v.ByteArray()...), false, nil
}

func appendFloat(dst []byte, x float64, bits int) (_ []byte, isJSON bool, err error) {
	style := byte('f')
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		style = 'g'
	}
	return strconv.AppendFloat(dst, x, style, -1, bits), !math.IsNaN(x) && !math.IsInf(x, 0), nil
}

func appendDecimal(dst []byte, v parquet.Value, scale int32) []byte {
	n := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		n.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		n.SetInt64(v.Int64())
	default:
		// Two's complement, with the high byte first.
		digits := v.ByteArray()
		if n.SetBytes(digits); len(digits) > 0 && digits[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
		}
	}
	if scale < 0 || scale > 100 {
		return strconv.AppendInt(append(n.Append(dst, 10), 'e'), -int64(scale), 10)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return append(dst, new(big.Rat).SetFrac(n, unit).FloatString(int(scale))...)
}

func (f *parquetField) appendNested(dst []byte, values parquet.Row) (_ []byte, isJSON bool, err error) {
	for i := range values {
		values[i].SetColumnIndex(values[i].Column() - f.firstLeaf)
	}
	record := map[string]any{}
	if err := f.nested.Reconstruct(&record, values); err != nil {
		return dst, false, err
	}
	text, err := json.Marshal(record[f.name])
	if err != nil {
		// JSON has no NaN.
		return fmt.Append(dst, record[f.name]), false, nil
	}
	return append(dst, text...), true, nil
}
