package hook

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"heed/internal/client"
	"heed/internal/disk"
	"heed/internal/problem"
	"heed/internal/project"
)

// maxEvent is eight times the largest event seen, an Edit of a 2 MB file.
const maxEvent = 16 << 20

// Disabled reports whether HEED_DISABLE switches the hook off.
func Disabled() bool {
	switch strings.ToLower(os.Getenv("HEED_DISABLE")) {
	case "", "0", "false", "no", "off":
		return false
	}
	return true
}

func receive(stdin io.Reader) (*client.Exchange, error) {
	message, err := ReadMessage(stdin)
	if err != nil {
		return client.Unreadable(), err
	}
	return client.Receive(message)
}

// ReadMessage reads stdin to its end.
func ReadMessage(stdin io.Reader) (string, error) {
	data := make([]byte, 16<<10)
	n, err := io.ReadFull(stdin, data)
	// New pages cost more than copying, so there are few steps and no collection.
	for _, size := range [...]int{256 << 10, 3 << 20, maxEvent + 1} {
		if err != nil {
			break
		}
		debug.SetGCPercent(400)
		larger := make([]byte, size)
		copy(larger[:n], data) // without the bound, the compiler would clear, and so touch, all of it
		more, readErr := io.ReadFull(stdin, larger[n:])
		data, n, err = larger, n+more, readErr
	}
	switch err { //nolint:errorlint // io promises these very values
	case nil:
		_, _ = io.Copy(io.Discard, io.LimitReader(stdin, 16*maxEvent)) // spares the client a broken pipe
		return "", fmt.Errorf("the event is larger than the limit of %s, and was passed over", disk.Bytes(maxEvent))
	case io.EOF, io.ErrUnexpectedEOF:
		return disk.String(data[:n]), nil
	}
	return "", fmt.Errorf("cannot read the event: %w", disk.Cause(err))
}

// parseFlags reads the hook's two flags. Package flag would stop at a bad one.
func parseFlags(args []string) (o project.Options, err error) {
	for i := 0; i < len(args); i++ {
		name, value, given := strings.Cut(args[i], "=")
		target := map[string]*string{"--agent": &o.Agent, "--dir": &o.Dir}[name]
		switch {
		case target != nil && given:
			*target = value
		case target != nil && i+1 < len(args):
			*target = args[i+1]
			i++
		case err == nil && target != nil:
			err = problem.New("mend the registered command", "the hook's flag %s has no value", name)
		case err == nil:
			err = problem.New("the hook takes --agent and --dir", "the hook was given the unknown flag %s", name)
		}
	}
	return o, err
}
