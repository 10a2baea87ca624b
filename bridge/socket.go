package bridge

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/server"
)

// A socketServer serves the app's owner-only socket, which relays, stdio clients and commands dial.
type socketServer struct{ app *App }

// accept serves connections until the socket is closed, which is the only error that its Accept returns.
func (s socketServer) accept() {
	for {
		stream, err := s.app.socket.Accept()
		if err != nil {
			return
		}
		s.app.work.Go(func() { s.serve(native.NewConn(stream)) })
	}
}

// serve hands a connection to the part that its greeting asks for.
func (s socketServer) serve(conn *native.Conn) {
	ctx, cancel := context.WithCancel(s.app.ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	var greeting native.Greeting
	if conn.ReadJSON(&greeting) != nil {
		return
	}
	if greeting.Shell {
		ctx = server.InShell(ctx)
	}
	switch greeting.Role {
	case native.RoleRelay:
		s.app.hub.ServeRelay(ctx, conn)
	case native.RoleStdio:
		s.app.server.ServeStdio(ctx, conn, greeting.Token)
	case native.RoleCompact:
		s.app.server.ServeCompactStdio(ctx, conn, greeting.Token)
	case native.RoleDevTools:
		s.app.server.ServeDevToolsStdio(ctx, conn, greeting.Token)
	case native.RoleCommand:
		var c Command
		if conn.ReadJSON(&c) != nil {
			return
		}
		go func() { // a command that is interrupted takes its prompt with it
			_, _ = conn.Read()
			cancel()
		}()
		send := func(reply Reply) { _ = conn.WriteJSON(reply) }
		send(commandRunner{s.app, c, send}.run(ctx))
	}
}
