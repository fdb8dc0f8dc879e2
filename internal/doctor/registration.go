package doctor

import (
	"errors"
	"fmt"
	"strings"

	"heed/internal/client"
	"heed/internal/hook"
	"heed/internal/install"
	"heed/internal/problem"
)

// registration checks each client that heed is registered with, and names those that it is not.
func (e *examination) registration() {
	if hook.Disabled() {
		e.report(problem.New("unset it", "HEED_DISABLE switches the hook off"))
	}
	place := install.Place{Program: e.Program, Home: e.Home, Launch: e.Launch, Checkout: e.Checkout}
	if e.Dir != "" {
		place.MemoryDir = e.NamedDir()
	}
	anywhere := false
	for _, c := range client.Sorted() {
		r := client.Examine(c, place)
		anywhere = anywhere || r.Registered
		installed := client.Installed(c, e.Home)
		switch {
		case r.Registered:
			r.Checks = append(r.Checks, install.Check{Err: c.Setup(place).Ignored(place)})
		case installed && c != client.Default():
			r.Fail(problem.New(r.RunInit(), "it is installed, and has no registration of its own").AsMinor())
		}
		for _, check := range r.Checks {
			e.note(c, check, r.Registered && installed)
		}
	}
	if !anywhere {
		e.report(problem.New("run `"+e.Program+" init`", "the hook is not registered"))
	}
}

// note adds a client's check. A problem with one that only teammates use, or
// that heed is not registered with, is only worth knowing.
func (e *examination) note(c client.Client, check install.Check, inUse bool) {
	prefix := c.Title() + ": "
	if c == client.Default() || check.Err != nil && strings.HasPrefix(check.Err.Error(), c.Title()) {
		prefix = ""
	}
	switch {
	case check.Passed != "":
		e.pass(prefix + check.Passed)
	case check.Err != nil:
		minor := problem.Minor(check.Err) || !inUse && c != client.Default()
		text := fmt.Sprint(prefix, check.Err)
		e.report(&problem.Problem{Err: errors.New(text), Hint: problem.Hint(check.Err), Minor: minor})
	}
}
