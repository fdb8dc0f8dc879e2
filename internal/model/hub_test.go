package model_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"heed/internal/model"
)

const vocabulary, weights = "one\ntwo\n", "these stand for the weights"

func release() model.Release {
	file := func(name, content string) model.File {
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		return model.File{Name: name, Size: int64(len(content)), SHA256: sum}
	}
	return model.Release{
		Name: "maker/toy", Revision: "abc",
		Vocabulary: file("vocab.txt", vocabulary), Weights: file("model.safetensors", weights),
	}
}

// hubServing returns a hub on the loopback address that answers for the weights with serve.
func hubServing(t *testing.T, env map[string]string, serve http.HandlerFunc) model.Hub {
	mux := http.NewServeMux()
	mux.HandleFunc("/maker/toy/resolve/abc/vocab.txt", sending(vocabulary))
	mux.HandleFunc("/maker/toy/resolve/abc/model.safetensors", serve)
	mux.HandleFunc("/moved", sending(weights))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	env["HF_ENDPOINT"] = server.URL + "/"
	return model.HubFrom(func(name string) string { return env[name] }, t.TempDir())
}

func sending(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }
}

func fill(t *testing.T, folder, vocabulary, weights string) string {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, "vocab.txt"), []byte(vocabulary))
	write(t, filepath.Join(folder, "model.safetensors"), []byte(weights))
	return folder
}

func wantRelease(t *testing.T, got model.Published, err error) {
	t.Helper()
	if err != nil || string(got.Vocabulary) != vocabulary || !bytes.Equal(got.Weights, []byte(weights)) {
		t.Errorf("got %q, %v", got, err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestDownloadFollowsRedirectsAndReportsProgress(t *testing.T) {
	hub := hubServing(t, map[string]string{"HF_TOKEN": "made-up"}, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); got != "Bearer made-up" {
			t.Errorf("the token is %q", got)
		}
		http.Redirect(w, r, "/moved", http.StatusFound)
	})
	left := -1
	got, err := hub.Get(release(), func(done, of int) { left = of - done })
	wantRelease(t, got, err)
	if left != 0 {
		t.Errorf("progress ended with %d bytes left", left)
	}
}

func TestBadDownloadsAreRefused(t *testing.T) {
	for want, serve := range map[string]http.HandlerFunc{
		"cut off after 5 of 27 bytes": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
			fmt.Fprint(w, weights[:5])
		},
		"only 5 of the expected 27":   sending(weights[:5]),
		"checksum is not":             sending(strings.ToUpper(weights)),
		"not that of the published":   sending(strings.Repeat(weights, 1000)),
		"server answered 404 Not Fou": http.NotFound,
	} {
		_, err := hubServing(t, map[string]string{}, serve).Get(release(), nil)
		wantError(t, err, want)
	}
}

func TestAStalledDownloadEnds(t *testing.T) {
	env := map[string]string{"HF_HUB_DOWNLOAD_TIMEOUT": "7"}
	hub := hubServing(t, env, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, weights[:5])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	if hub.Patience != 7*time.Second {
		t.Errorf("the patience is %v", hub.Patience)
	}
	hub.Patience = 100 * time.Millisecond
	_, err := hub.Get(release(), nil)
	wantError(t, err, "nothing came for 100ms")
}

func TestOfflineUsesOnlyTheHubsCache(t *testing.T) {
	home := t.TempDir()
	env := map[string]string{"HF_HUB_OFFLINE": "True", "HF_HOME": home}
	hub := hubServing(t, env, func(http.ResponseWriter, *http.Request) { t.Error("the hub was asked") })
	_, err := hub.Get(release(), nil)
	wantError(t, err, "HF_HUB_OFFLINE")

	fill(t, filepath.Join(home, "hub", "models--maker--toy", "snapshots", "abc"), vocabulary, weights)
	got, err := hub.Get(release(), nil)
	wantRelease(t, got, err)
}

func TestAFolderIsChecked(t *testing.T) {
	got, err := release().FromFolder(fill(t, t.TempDir(), "one\r\ntwo\r\n", weights))
	wantRelease(t, got, err)
	for want, folder := range map[string]string{
		"vocab.txt: there is no such file": t.TempDir(),
		"model.safetensors: its checksum":  fill(t, t.TempDir(), vocabulary, weights+"!"),
		"Git LFS pointer":                  fill(t, t.TempDir(), vocabulary, "version https://git-lfs"),
	} {
		_, err := release().FromFolder(folder)
		wantError(t, err, want)
	}
}
