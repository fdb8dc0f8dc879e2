package opencode

import (
	"strings"
	"testing"

	"heed/internal/client/clienttest"
)

func TestMessages(t *testing.T) {
	message := func(name, fields string) string {
		return `{"client":"opencode","hook_event_name":"` + name + `",` + fields + "}"
	}
	const (
		bash = `"tool_name":"bash","tool_input":{"command":"make"},"tool_response":`
		mcp  = `"tool_name":"my_shop_set_price","mcp_servers":["my","my_shop","shop"]`
	)
	clienttest.Expect(t, Client{}, map[string]string{
		message("Prompt", `"prompt":"\"say \\\"hi\\\" twice\""`): `prompt person: say "hi" twice`,
		message("Prompt", `"prompt":"\"a\" or \"b\""`):           `prompt person: "a" or "b"`,
		message("BeforeTool", mcp):                               "before mcp__my_shop__set_price",
		message("BeforeTool", `"tool_name":"own_tool"`):          "before own_tool",
		message("AfterTool", bash+`{"exit":0}`):                  "after Bash make (succeeded)",
		message("AfterTool", bash+`{"exit":3}`):                  "after Bash make (failed)",
		message("AfterTool", bash+`{"exit":null}`):               "after Bash make (unfinished)",
	})
}

func TestOnlyHeedsOwnPluginIsReplacedOrRemoved(t *testing.T) {
	p, theirs := plugin{"heed"}, []byte("export const Mine = async () => ({})\n")
	if _, err := p.Register(theirs); err == nil {
		t.Error("another plugin of the same name was replaced")
	}
	if after, _ := p.Unregister(theirs); after == nil {
		t.Error("another plugin of the same name was removed")
	}
	after, err := p.Register([]byte(mark + " An earlier version."))
	if err != nil || !p.current(after) || strings.Contains(string(after), "HEED_COMMAND") {
		t.Errorf("got %v:\n%s", err, after)
	}
	if after, _ := p.Unregister(after); after != nil {
		t.Error("heed's plugin was kept")
	}
}
