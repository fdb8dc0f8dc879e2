// Package codectest holds generated JSON code to what encoding/json does.
package codectest

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/mailru/easyjson"

	"heed/internal/codec"
)

// Check fails if a type's generated code is missing, is older than the type, or accepts a torn record.
func Check[T easyjson.Marshaler](t *testing.T) {
	t.Helper()
	var empty, full T
	fill(reflect.ValueOf(&full).Elem())
	for _, value := range []T{empty, full} {
		want, _ := json.Marshal(value)
		text, err := codec.Encode(value)
		var read, wanted T
		if err != nil || codec.Decode(string(want), &read) != nil || json.Unmarshal([]byte(text), &wanted) != nil {
			t.Fatalf("%T cannot be written and read: %s", value, text)
		}
		if !reflect.DeepEqual(read, value) || !reflect.DeepEqual(wanted, value) {
			t.Errorf("run `go generate ./...`: %T is\n%s\nand should be\n%s", value, text, want)
		}
		for end := range len(text) {
			if codec.Decode(text[:end], new(T)) == nil {
				t.Fatalf("a torn %T was accepted: %s", value, text[:end])
			}
		}
	}
}

// fill gives every field that JSON has a value.
func fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Date(2027, 1, 4, 12, 0, 0, 5, time.UTC)))
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				fill(value)
			}
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case kind == reflect.Array:
		fill(v.Index(v.Len() - 1))
	case kind == reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key)
		fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case kind == reflect.String:
		v.SetString("a \"text\"\n<b> \\ é 日本 \u2028 😀 \x01")
	case kind == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}
