package consent

// An Effect is the kind of change that an action makes on a site. It is empty if the action is not known to make one.
type Effect string

// The effects. Their spellings are shown to programs.
const (
	EffectPay       Effect = "pay"
	EffectDelete    Effect = "delete"
	EffectSend      Effect = "send"
	EffectPublish   Effect = "publish"
	EffectAuthorise Effect = "authorise"
	EffectChange    Effect = "change" // a write of no particular kind
)
