package cli

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/spf13/cobra"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/server"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

const callHelp = `Calls a tool as a connected client, and prints its result. Tabwarden asks you first, as for any other client.
JSON is an object with the tool's arguments, or - to read that from stdin. Successive calls share a task and its tab.
A picture goes to a file, whose path is printed. "tabwarden call more_tools" lists the less usual tools.`

// A toolResult is the part of MCP's result that is printed.
type toolResult struct {
	IsError bool
	Content []struct{ Text, Data, MimeType string }
}

func (c *cli) call() *cobra.Command {
	var name, folder string
	var asJSON bool
	var port int
	cmd := &cobra.Command{
		Use:   "call TOOL [JSON]",
		Short: "Call one tool from the shell, starting the app if it is not running",
		Long:  callHelp,
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			arguments, err := toolArguments(cmd.InOrStdin(), append(args, "{}")[1])
			if err != nil {
				return err
			}
			conn, err := c.dialAsShell(name, asJSON, port)
			if err != nil {
				return err
			}
			defer conn.Close()
			result, err := callTool(conn, args[0], arguments)
			if err != nil {
				return err
			}
			return result.print(cmd.OutOrStdout(), folder)
		},
	}
	cmd.Flags().StringVar(&name, "client", "", "`name` of the connected client whose token is in the keyring; $TABWARDEN_TOKEN comes first")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON, as /mcp gives it")
	cmd.Flags().StringVar(&folder, "pictures", "", "the `folder` for pictures, in place of the temporary one")
	cmd.Flags().IntVar(&port, "port", bridge.DefaultPort, "port for the app, if this has to start it")
	return cmd
}

func toolArguments(stdin io.Reader, given string) (arguments json.RawMessage, err error) {
	arguments = []byte(given)
	if given == "-" {
		arguments, err = io.ReadAll(io.LimitReader(stdin, server.MaxRequest+1))
		arguments = bytes.TrimPrefix(arguments, []byte(byteOrderMark))
	}
	switch {
	case err != nil:
		return nil, err
	case len(arguments) > server.MaxRequest:
		return nil, fmt.Errorf("the arguments may have %d MiB at most", server.MaxRequest>>20)
	case !json.Valid(arguments):
		return nil, errors.New(`the arguments are not JSON; give an object in single quotes, as in '{"url": "example.com"}', or - to read stdin`)
	}
	return arguments, nil
}

func (c *cli) dialAsShell(name string, asJSON bool, port int) (*native.Conn, error) {
	token, err := c.token(name)
	if err != nil {
		return nil, err
	}
	if token == "" {
		return nil, errors.New(`name a connected client with --client, or set TABWARDEN_TOKEN; "tabwarden client add NAME" makes one`)
	}
	greeting := native.Greeting{Role: native.RoleCompact, Token: token, Shell: true}
	if asJSON {
		greeting.Role = native.RoleStdio
	}
	setup.JoinSession(c.home)
	return c.dialOrStart(greeting, port)
}

// callTool makes one call on a new connection. The app sends a string first, and whenever it refuses the token.
func callTool(conn *native.Conn, tool string, arguments json.RawMessage) (toolResult, error) {
	var refusal string
	if err := conn.ReadJSON(&refusal); err != nil {
		return toolResult{}, fmt.Errorf("the app hung up, and nothing was done; if it is an older version, restart it (%w)", err)
	}
	params := map[string]any{"name": tool, "arguments": arguments}
	if refusal == "" {
		if err := conn.WriteJSON(map[string]any{"jsonrpc": "2.0", "id": 1, "method": mcp.MethodToolsCall, "params": params}); err != nil {
			return toolResult{}, err
		}
	}
	for refusal == "" {
		frame, err := conn.Read()
		if err != nil {
			return toolResult{}, errors.New("outcome_unknown: the app quit during the call. Read the page before you repeat it")
		}
		var message struct {
			Result *toolResult
			Error  struct{ Message string }
		}
		if json.Unmarshal(frame, &refusal) != nil && json.Unmarshal(frame, &message) == nil {
			refusal = message.Error.Message
		}
		if message.Result != nil {
			return *message.Result, nil
		}
	}
	return toolResult{}, errors.New(refusal)
}

// print writes the result's texts and the paths of its pictures. A failure's first text is the error.
func (r toolResult) print(out io.Writer, folder string) (failure error) {
	for i, block := range r.Content {
		switch {
		case r.IsError && i == 0:
			failure = errors.New(block.Text)
		case block.Data == "":
			fmt.Fprintln(out, block.Text)
		default:
			path, err := savePicture(folder, block.MimeType, block.Data)
			if err != nil {
				return errors.Join(failure, fmt.Errorf("the call was made, but its picture was not saved: %w", err))
			}
			fmt.Fprintln(out, "picture:", path)
		}
	}
	return failure
}

func savePicture(folder, mimeType, encoded string) (string, error) {
	file, err := os.CreateTemp(folder, "tabwarden-*."+strings.TrimPrefix(mimeType, "image/"))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	return filepath.Abs(file.Name())
}
