package download

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
)

var checksumForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Hub returns the address of Hugging Face, or of the user's mirror of it if that is not empty.
// Failing that it honours HF_ENDPOINT, by which Hugging Face's own clients are pointed at a mirror.
func Hub(mirror string) string {
	return strings.TrimSuffix(cmp.Or(mirror, os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
}

// HubAddress returns the address of a file on the [Hub].
func HubAddress(mirror, repository, revision, name string) string {
	return Hub(mirror) + "/" + repository + "/resolve/" + revision + "/" + name
}

// DescribeHubFile asks Hugging Face for the size and the checksum of a large file.
// The hub states them when it redirects to its storage, and a mirror that serves the file itself in the usual headers.
func DescribeHubFile(ctx context.Context, address string) (File, error) {
	ctx, cancel := context.WithTimeout(ctx, stallLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil {
		return File{}, err
	}
	response, err := send(request, stopAtStorage)
	if err != nil {
		return File{}, err
	}
	defer response.Body.Close()
	header := response.Header
	sum := strings.Trim(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), `"`)
	size, _ := strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
	if size <= 0 || !checksumForm.MatchString(sum) {
		return File{}, fmt.Errorf("%s states no checksum for this file; download it, and give its path", request.URL.Host)
	}
	return File{Address: address, Size: size, SHA256: sum}, nil
}

// stopAtStorage follows the redirects of a renamed repository, but not the one that describes the file.
func stopAtStorage(next *http.Request, before []*http.Request) error {
	const mostRedirects = 5
	if next.Response.Header.Get("X-Linked-Size") != "" || len(before) > mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}
