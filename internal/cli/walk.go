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

	"heed/internal/problem"
	"heed/internal/review"
)

// walk asks a person about each finding.
func (a *app) walk(r *review.Review) {
	left := len(r.Findings)
	for i := 0; i < len(r.Findings); i++ {
		f := r.Findings[i]
		a.finding(fmt.Sprintf("%d/%d", i+1, len(r.Findings)), f)
		key, err := a.ask(choices(f))
		if err != nil || key == 'q' {
			break
		}
		if key == 's' {
			a.line("")
			continue
		}
		if err := a.act(r, f, key); err != nil {
			if !errors.Is(err, errReported) {
				a.error(err)
			}
			i--
		} else {
			left--
		}
		a.line("")
	}
	a.line("%d of %d findings are left for the next review.", left, len(r.Findings))
}

// choices lists what can be done about a finding. Each has its initial for a key.
func choices(f *review.Finding) []string {
	if f.Kind == review.Stale || f.Kind == review.Unreviewed {
		return []string{"accept", "edit", "forget", "skip", "dismiss", "quit"}
	}
	return []string{"accept", "edit", "skip", "dismiss", "quit"}
}

// raw makes the terminal pass on each key while read runs.
func raw(read func() error) error {
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return err
	}
	return errors.Join(read(), term.Restore(int(os.Stdin.Fd()), state))
}

func (a *app) ask(choices []string) (key byte, err error) {
	const interrupt, endOfInput = 3, 4
	var prompt []string
	for _, choice := range choices {
		prompt = append(prompt, "["+string(a.paint(bold, choice[:1]))+"]"+choice[1:])
	}
	if err := a.flush(); err != nil { // a raw terminal would not return the carriage after its lines
		return 0, err
	}
	chosen := "quit"
	err = raw(func() error {
		fmt.Fprint(a.stdout, "   "+strings.Join(prompt, " ")+"? ")
		if err := a.flush(); err != nil {
			return err
		}
		for pressed := make([]byte, 1); pressed[0] != interrupt && pressed[0] != endOfInput; {
			if _, err := os.Stdin.Read(pressed); err != nil {
				return err
			}
			if pressed[0] == 0x1b { // an arrow key ends in a letter
				_, _ = os.Stdin.Read(make([]byte, 16))
			}
			if i := slices.IndexFunc(choices, func(c string) bool { return rune(c[0]) == unicode.ToLower(rune(pressed[0])) }); i >= 0 {
				chosen = choices[i]
				break
			}
		}
		return nil
	})
	a.line("%s", chosen)
	return chosen[0], err
}

func (a *app) act(r *review.Review, f *review.Finding, key byte) error {
	defer r.View.Refresh()
	switch {
	case key == 'd':
		return r.Dismiss(f)
	case key == 'f':
		return a.again("forget", f.ID)
	case f.Draft:
		args := slices.Clone(f.Args)
		if key == 'e' {
			var err error
			if args[1], err = a.reword(args[1]); err != nil {
				return err
			}
		}
		if err := a.again(args...); err != nil {
			return err
		}
		return r.Dismiss(f) // in other words, it would be found again
	case key == 'e' || f.Args == nil:
		return a.edit(r.Memory.Plain(f.Path).Abs(), f.Line)
	case f.Repair != nil:
		return f.Repair.Make(f)
	}
	return a.again(f.Args...)
}

// again runs another command on the same memory.
func (a *app) again(args ...string) error {
	if a.dir != "" {
		args = append(slices.Clip(args), "--dir="+a.dir)
	}
	return (&app{output: a.output, program: a.program, args: args}).execute("")
}

// reword lets a person change a text on the line.
func (a *app) reword(text string) (line string, err error) {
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
	if errors.Is(err, io.EOF) {
		a.line("")
		return "", errReported
	}
	return strings.TrimLeft(line, "- "), err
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
