// Package codec turns the journal's and the cache's values into JSON and back.
//
// Reflection costs a short process up to a tenth of its time for one large
// type. So the types that common events use are marked "easyjson:json", and
// `go generate ./...` writes their code. Either way the JSON is the same.
package codec

import (
	"encoding/json"

	"github.com/mailru/easyjson"

	"heed/internal/disk"
)

// Encode returns a value as one line of JSON.
func Encode(value any) (string, error) {
	encode := json.Marshal
	if generated, ok := value.(easyjson.Marshaler); ok {
		encode = func(any) ([]byte, error) { return easyjson.Marshal(generated) }
	}
	data, err := encode(value)
	return disk.String(data), err
}

// Decode reads JSON into what value points to. After an error that may hold a part of it.
func Decode(text string, value any) error {
	if generated, ok := value.(easyjson.Unmarshaler); ok {
		return easyjson.Unmarshal([]byte(text), generated)
	}
	return json.Unmarshal([]byte(text), value)
}
