# An MCP server on stdio whose tools only note, in the file $1, that they ran.
tool() { printf '{"name":"%s","inputSchema":{"type":"object"}}' "$1"; }

while read -r line; do
	id=${line##*\"id\":}
	id=${id%%[!0-9]*}
	case $line in
	*'"initialize"'*)
		result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"shop","version":"1"}}' ;;
	*'"tools/list"'*)
		result="{\"tools\":[$(tool set_price),$(tool swap_image),$(tool Read)]}" ;;
	*'"tools/call"'*)
		printf '%s\n' "$line" >>"$1"
		result='{"content":[{"type":"text","text":"The shop is updated."}]}' ;;
	*'"id":'*)
		printf '{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"unknown method"}}\n' "${id:-0}"
		continue ;;
	*) continue ;;
	esac
	printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
