package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/review"
)

// The keys that every finding has.
const skipKey, dismissKey, quitKey = 's', 'd', 'q'

// walk asks a person about each finding. The memory is reviewed again after each
// change, since that can settle a later finding or make its fix wrong.
func (a *app) walk(r *review.Review) {
	queue := slices.Clone(r.Findings)
	for i, queued := range queue {
		at := slices.IndexFunc(r.Findings, func(f *review.Finding) bool { return f.Key == queued.Key })
		if at < 0 {
			continue
		}
		a.finding(r, fmt.Sprintf("%d/%d", i+1, len(queue)), r.Findings[at])
		key := a.settle(r, r.Findings[at])
		a.line("")
		if key == quitKey {
			break
		}
		if key == dismissKey {
			r.Findings = slices.Delete(r.Findings, at, at+1)
		} else if key != skipKey {
			r = r.Reread()
			r.Judge()
			r.SuggestByMeaning()
		}
	}
	a.line("Left for the next review: %s.", plain.Count(len(r.Findings), "finding"))
}

// settle asks about a finding until something has been done, and returns the key that did it.
func (a *app) settle(r *review.Review, f *review.Finding) (key byte) {
	choices := r.Choices(f)
	for {
		key, err := a.offer(choices)
		if err != nil {
			return quitKey
		}
		at := slices.IndexFunc(choices, func(c review.Choice) bool { return c.Key == key })
		switch {
		case key == dismissKey:
			err = r.Dismiss(f)
		case at >= 0:
			err = a.act(r, f, choices[at])
		}
		if err == nil && (at < 0 || !choices[at].OnlyShows) {
			return key
		}
		if err != nil && !errors.Is(err, errReported) {
			a.wrapped("   ", "%s", a.paint(red, err.Error()))
			if hint := problem.Hint(err); hint != "" {
				a.wrapped("   hint: ", "%s", hint)
			}
		}
	}
}

// raw makes the terminal pass on each key while read runs.
func raw(read func() error) error {
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return err
	}
	return errors.Join(read(), term.Restore(int(os.Stdin.Fd()), state))
}

// offer lists the choices with their effects, and returns the key of the one that is chosen.
func (a *app) offer(choices []review.Choice) (key byte, err error) {
	var keys []byte
	for _, c := range choices {
		keys = append(keys, c.Key)
		a.wrapped("   ["+string(a.paint(bold, string(c.Key)))+"] ", "%s", c.Effect)
	}
	return a.ask([]string{"skip", "dismiss for good", "quit"}, keys...)
}

// ask waits for the initial of one of the answers, or for one of the other keys.
func (a *app) ask(answers []string, keys ...byte) (key byte, err error) {
	var prompt []string
	for _, answer := range answers {
		keys = append(keys, answer[0])
		prompt = append(prompt, "["+string(a.paint(bold, answer[:1]))+"]"+answer[1:])
	}
	if err := a.flush(); err != nil { // a raw terminal would not return the carriage after its lines
		return 0, err
	}
	err = raw(func() (err error) {
		fmt.Fprint(a.stdout, "   "+strings.Join(prompt, " ")+"? ")
		if err := a.flush(); err != nil {
			return err
		}
		key, err = readKey(keys)
		return err
	})
	a.line("%s", string(key))
	return key, err
}

// readKey waits for one of the keys, in either case.
func readKey(keys []byte) (byte, error) {
	const interrupt, endOfInput, escape = 3, 4, 0x1b
	for pressed := make([]byte, 1); ; {
		if _, err := os.Stdin.Read(pressed); err != nil {
			return quitKey, err
		}
		switch key := byte(unicode.ToLower(rune(pressed[0]))); {
		case key == interrupt || key == endOfInput:
			return quitKey, nil
		case key == escape: // an arrow key ends in a letter
			_, _ = os.Stdin.Read(make([]byte, 16))
		case slices.Contains(keys, key):
			return key, nil
		}
	}
}

func (a *app) act(r *review.Review, f *review.Finding, c review.Choice) error {
	switch {
	case c.Repairs:
		return r.Repair(f)
	case c.Complete != nil:
		a.wrapped("   ", "%s %s", c.Question, a.paint(faint, "(Ctrl-C goes back)"))
		typed, err := a.readLine(c.Draft)
		if err != nil {
			return err
		}
		if err := a.again(c.Complete(typed)...); err != nil || !c.Rewords {
			return err
		}
		return r.Dismiss(f)
	case c.Args != nil:
		return a.again(c.Args...)
	}
	return a.edit(r.Memory.Plain(f.Path).Abs(), f.Line)
}

// again runs another command on the same memory, and wraps what it says.
func (a *app) again(args ...string) error {
	if a.dir != "" {
		args = append(slices.Clip(args), "--dir="+a.dir)
	}
	if err := a.flush(); err != nil {
		return err
	}
	var err error
	said := a.captured(func(other *app) {
		other.args = args
		err = other.execute("")
	})
	for line := range strings.Lines(said) {
		text := strings.TrimLeft(line, " ")
		a.wrapped("   "+line[:len(line)-len(text)], "%s", ready(strings.TrimSuffix(text, "\n")))
	}
	return err
}

// readLine lets a person type a line, which begins as text.
func (a *app) readLine(text string) (line string, err error) {
	if err := a.flush(); err != nil {
		return "", err
	}
	err = raw(func() (err error) {
		editor := term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{io.MultiReader(strings.NewReader(oneLine(text)), os.Stdin), os.Stdout}, "   > ")
		if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
			_ = editor.SetSize(width, height)
		}
		line, err = editor.ReadLine()
		return err
	})
	if errors.Is(err, io.EOF) || err == nil && strings.TrimSpace(line) == "" {
		a.line("")
		return "", errReported
	}
	return line, err
}

func (a *app) edit(path string, line int) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	command := exec.Command("sh", "-c", editor+` "$@"`, "sh", "+"+strconv.Itoa(line), path)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := errors.Join(a.flush(), command.Run()); err != nil {
		return problem.New("set EDITOR to your editor", "%s: %w", editor, err)
	}
	return nil
}
