package assistant

import (
	"crypto/rand"
	"crypto/sha256"
	"sync"
	"time"
)

// CodeLife is how long a pairing code can be used. It allows for a browser that has to start first.
const CodeLife = 2 * time.Minute

// codes holds the hashes of the codes that are neither spent nor expired.
type codes struct{ live sync.Map }

func (c *codes) issue() string {
	code := rand.Text()
	c.live.Store(sha256.Sum256([]byte(code)), true)
	time.AfterFunc(CodeLife, func() { c.spend(code) })
	return code
}

func (c *codes) spend(code string) bool {
	_, live := c.live.LoadAndDelete(sha256.Sum256([]byte(code)))
	return live
}
