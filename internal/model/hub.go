package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"heed/internal/problem"
)

const defaultEndpoint = "https://huggingface.co"

// A Hub is the model hub, as its documented variables describe it.
type Hub struct {
	Endpoint, Token string
	// Cache is where the hub's own clients keep what they have downloaded.
	Cache   string
	Offline bool
	// Quiet asks for no progress to be shown.
	Quiet bool
	// Patience is how long a download may stand still.
	Patience time.Duration
}

// HubFrom reads the hub's variables, for a user with that home folder.
func HubFrom(getenv func(string) string, userHome string) Hub {
	isSet := func(name string) bool {
		return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(getenv(name)))
	}
	expand := func(name string) string {
		if rest, ok := strings.CutPrefix(getenv(name), "~"); ok {
			return userHome + rest
		}
		return getenv(name)
	}
	caches := cmp.Or(getenv("XDG_CACHE_HOME"), filepath.Join(userHome, ".cache"))
	home := cmp.Or(expand("HF_HOME"), filepath.Join(caches, "huggingface"))
	h := Hub{
		Endpoint: strings.TrimRight(cmp.Or(getenv("HF_ENDPOINT"), defaultEndpoint), "/"),
		Cache:    cmp.Or(expand("HF_HUB_CACHE"), filepath.Join(home, "hub")),
		Offline:  isSet("HF_HUB_OFFLINE"),
		Quiet:    isSet("HF_HUB_DISABLE_PROGRESS_BARS"),
		Patience: 10 * time.Second,
	}
	if !isSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		h.Token = strings.TrimSpace(getenv("HF_TOKEN"))
	}
	if seconds, err := strconv.ParseInt(getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 32); err == nil && seconds > 0 {
		h.Patience = time.Duration(seconds) * time.Second
	}
	return h
}

// Get returns a release from the hub's cache, or else downloads it. It writes
// nothing. progress is told the bytes of the weights, and may be nil.
func (h Hub) Get(r Release, progress func(done, of int)) (Published, error) {
	snapshot := filepath.Join(h.Cache, "models--"+strings.ReplaceAll(r.Name, "/", "--"), "snapshots", r.Revision)
	if cached, err := r.FromFolder(snapshot); err == nil {
		return cached, nil
	}
	byHand := fmt.Sprintf("put %s and %s from %s into a folder, and run `heed model FOLDER`",
		r.Vocabulary.Name, r.Weights.Name, r.page())
	if h.Offline {
		return Published{}, problem.New("unset it, or "+byHand, "HF_HUB_OFFLINE forbids the download")
	}
	endpoint, err := url.Parse(h.Endpoint)
	if err != nil || endpoint.Host == "" {
		return Published{}, problem.New("set it to one such as "+defaultEndpoint, "HF_ENDPOINT is not a web address")
	}
	return r.collect(func(f File) ([]byte, error) {
		data, err := h.download(endpoint.JoinPath(r.Name, "resolve", r.Revision, f.Name), f, func(done int) {
			if f == r.Weights && progress != nil {
				progress(done, int(f.Size))
			}
		})
		if err != nil {
			hint := "try again, or " + byHand
			return nil, problem.New(hint, "cannot download %s from %s: %w", f.Name, endpoint.Host, err)
		}
		return data, nil
	})
}

func (h Hub) download(address *url.URL, f File, progress func(done int)) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	stall := time.AfterFunc(h.Patience, func() {
		cancel(fmt.Errorf("nothing came for %v (HF_HUB_DOWNLOAD_TIMEOUT)", h.Patience))
	})
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if h.Token != "" { // net/http does not pass it on when it is redirected to another host
		request.Header.Set("Authorization", "Bearer "+h.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), errors.Unwrap(err), err) // without the address, which may hold a key
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}

	// One byte more than is expected shows a file that is too long, and bounds the memory.
	data, done := make([]byte, f.Size+1), 0
	for err == nil && done < len(data) {
		var n int
		n, err = response.Body.Read(data[done:])
		done += n
		stall.Reset(h.Patience)
		progress(done)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("it was cut off after %d of %d bytes: %w", done, f.Size, cmp.Or(context.Cause(ctx), err))
	}
	return data[:done], f.check(data[:done])
}
