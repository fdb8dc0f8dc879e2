//go:build unix

package binary

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/test/rig"
)

// The page is put in a frame as wide as a phone, whose parent measures it.
const phoneFrame = `<iframe src="report.html" width="360" height="640" onload="
const page = this.contentDocument, bar = page.querySelector('rect.corrections:not([height=&quot;0.0&quot;])');
document.body.textContent = [
	'overflow', page.documentElement.scrollWidth > 360, 'bar', bar.getBoundingClientRect().height > 20,
	'elements', page.querySelectorAll('script,img').length, 'page', getComputedStyle(page.body).backgroundColor,
	page.body.innerText,
].join(' ')"></iframe>`

const chromiumFlags = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
	--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom`

func TestReportInABrowser(t *testing.T) {
	p := newProject(t)
	chromium := rig.Program(t, "chromium")
	const markup = `<img src=x onerror=alert(1)><script>alert(1)</script>`
	p.Heed("init", "--agent=pricing", "--agent=support")
	p.Heed("correct", "Never paste "+markup+strings.Repeat("x", 80), "--block", "Bash(npm *)", "--agent=pricing")
	p.Heed("learn", "Nobody asks about this", "--agent=support")
	p.with("HEED_AGENT=pricing").attempt("npm i")
	p.Heed("review", "--html", "report.html")
	lacks(t, "the page", p.Read("report.html"), "://", "<script")
	p.Write("frame.html", phoneFrame)

	for scheme, background := range map[string]string{"1": "rgb(246, 246, 243)", "0": "rgb(21, 23, 26)"} {
		args := append(strings.Fields(chromiumFlags), "--blink-settings=preferredColorScheme="+scheme)
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium does not start as root without
		}
		profile := "--user-data-dir=" + filepath.Join(p.Home, "chromium"+scheme)
		args = append(args, "--host-resolver-rules=MAP * ~NOTFOUND", profile, "file://"+p.Path("frame.html"))
		out, err := p.Command(chromium, args...).Output()
		must(t, err)
		has(t, "what the browser shows", oneSpace(string(out)), "overflow false bar true elements 0 page "+background,
			"pricing", "support", "Never paste &lt;img", "1 denial", "Nobody asks about this", "of 1,500",
			"Mistakes stopped 1", "Tokens a month")
	}
}
