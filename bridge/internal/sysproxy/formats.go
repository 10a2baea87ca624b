package sysproxy

// The forms in which the systems state their settings. Every system builds all of them, so that any can test them.

import (
	"cmp"
	"strings"
)

// fromWindows reads the proxies by scheme, of which "" stands for all, and the exceptions with commas between them.
func fromWindows(proxies map[string]string, exceptions string) settings {
	return settings{
		http:       withoutScheme(cmp.Or(proxies["http"], proxies[""])),
		https:      withoutScheme(cmp.Or(proxies["https"], proxies[""])),
		socks:      withoutScheme(proxies["socks"]),
		exceptions: strings.Split(exceptions, ","),
	}
}

// fromMacOS reads what "scutil --proxy" prints. It leaves out the nested settings of single interfaces.
func fromMacOS(output string) (s settings) {
	values := map[string]string{}
	var within []string // the keys of the open braces
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		key, value, _ := strings.Cut(line, " : ")
		switch {
		case strings.HasSuffix(line, "{"):
			within = append(within, key)
		case line == "}" && len(within) > 0:
			within = within[:len(within)-1]
		case len(within) == 1:
			values[key] = value
		case len(within) == 2 && within[1] == "ExceptionsList":
			s.exceptions = append(s.exceptions, value)
		}
	}
	proxy := func(kind string) string {
		if values[kind+"Enable"] != "1" {
			return ""
		}
		return hostAndPort(values[kind+"Proxy"], values[kind+"Port"])
	}
	s.http = proxy("HTTP")
	s.https = proxy("HTTPS")
	s.socks = proxy("SOCKS")
	s.ignoredScript = values["ProxyAutoConfigEnable"] == "1" || values["ProxyAutoDiscoveryEnable"] == "1"
	if values["ExcludeSimpleHostnames"] == "1" {
		s.exceptions = append(s.exceptions, simpleNames)
	}
	return s
}

const gnomeSchema = "org.gnome.system.proxy"

// fromGNOME reads what "gsettings list-recursively" prints: a schema, a key and a value on each line.
func fromGNOME(output string) settings {
	values := map[string]string{}
	for line := range strings.Lines(output) {
		schema, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		key, value, _ := strings.Cut(rest, " ")
		values[strings.TrimPrefix(schema+"."+key, gnomeSchema+".")] = strings.Trim(value, "'")
	}
	if values["mode"] != "manual" {
		return settings{ignoredScript: values["mode"] == "auto"}
	}
	s := settings{
		http:  hostAndPort(values["http.host"], values["http.port"]),
		https: hostAndPort(values["https.host"], values["https.port"]),
		socks: hostAndPort(values["socks.host"], values["socks.port"]),
	}
	s.https = cmp.Or(s.https, s.http) // as the schema says
	list := strings.Trim(strings.TrimPrefix(values["ignore-hosts"], "@as "), "[]")
	for quoted := range strings.SplitSeq(list, ",") {
		host := strings.Trim(quoted, " '")
		// GNOME takes a name for itself and for all names below it, whichever way it is written.
		name := strings.TrimPrefix(strings.TrimPrefix(host, "*."), ".")
		s.exceptions = append(s.exceptions, name, "."+name)
	}
	return s
}

// The values of KDE's ProxyType that count here. The others mean no proxy, or that of the environment.
const (
	kdeManual    = "1"
	kdeScript    = "2"
	kdeDiscovery = "3"
)

// fromKDE reads the file kioslaverc.
func fromKDE(file string) settings {
	values := map[string]string{}
	var section string
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = line
		} else if key, value, _ := strings.Cut(line, "="); section == "[Proxy Settings]" {
			values[key] = value
		}
	}
	if kind := values["ProxyType"]; kind != kdeManual {
		return settings{ignoredScript: kind == kdeScript || kind == kdeDiscovery}
	}
	proxy := func(key string) string {
		if host, port, spaced := strings.Cut(values[key], " "); spaced {
			return hostAndPort(host, port)
		}
		return withoutScheme(values[key])
	}
	return settings{
		http:       proxy("httpProxy"),
		https:      proxy("httpsProxy"),
		socks:      proxy("socksProxy"),
		exceptions: strings.Split(values["NoProxyFor"], ","),
		reversed:   values["ReversedException"] == "true",
	}
}
