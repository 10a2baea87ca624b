package risk_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/consent"
)

func parse(request string) risk.Write {
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	return risk.ParseWrite(method, "https://app.test"+path, "", []byte(body))
}

func TestEffectOfARequest(t *testing.T) {
	for request, want := range map[string]consent.Effect{
		`DELETE /api/users/7`: consent.EffectDelete,
		`POST /admin/orders/ action=delete_selected&post=yes`:                 consent.EffectDelete,
		`POST /notes/7/destroy`:                                               consent.EffectDelete,
		`POST /notes/7 _method=DELETE`:                                        consent.EffectDelete,
		`POST /graphql {"query":"mutation { deleteRepository(id: 1) {id} }"}`: consent.EffectDelete,
		`POST /subscriptions/7/cancel`:                                        consent.EffectDelete,
		`POST /api/orders {"item":3}`:                                         consent.EffectPay,
		`POST /x {"amount":"5.00","iban":"DE1"}`:                              consent.EffectPay,
		`POST /x to=a%40b.test&subject=Hi`:                                    consent.EffectSend,
		`POST /ann/repo/pulls/2/merge do=merge`:                               consent.EffectPublish,
		`PATCH /repos/7 {"private":false}`:                                    consent.EffectPublish,
		`POST /oauth/authorize client=1`:                                      consent.EffectAuthorise,
		`POST /graphql {"query":"query { orders { id } }"}`:                   "",
		`POST /orders/search q=delete`:                                        "",
		`DELETE /cart/items/3`:                                                "",
		`PUT /drafts/7 {"to":"a@b.test","subject":"Hi"}`:                      "",
		`POST /collect {"event":"purchase"}`:                                  "",
		`POST /admin/ action=email_invoices`:                                  consent.EffectSend,
		`POST /admin/ action=make_published`:                                  consent.EffectPublish,
		`POST /users/3 name=Ann&is_superuser=on`:                              consent.EffectAuthorise,
		`GET /post.php?action=trash&_wpnonce=1`:                               consent.EffectDelete,
		`GET /users.php?new_role=administrator&_wpnonce=1`:                    consent.EffectAuthorise,
		`GET /authorize?nonce=1&state=public`:                                 "",
		`GET /posts?status=trash`:                                             "",
		`POST /post.php action=post-draft-save`:                               "",
		`POST /orders/3/change status=paid`:                                   "",
		`POST /profile name=Ann`:                                              "",
	} {
		if got := risk.OfWrite(parse(request)).Effect; got != want {
			t.Errorf("%s: got %q, want %q", request, got, want)
		}
	}
}

func TestAMultipartBodyReadsTheSameWhateverItsBoundary(t *testing.T) {
	parts := func(boundary string) risk.Write {
		body := "--B\r\nContent-Disposition: form-data; name=\"action\"\r\n\r\ndelete\r\n--B--\r\n"
		body = strings.ReplaceAll(body, "--B", "--"+boundary)
		return risk.ParseWrite("POST", "https://app.test/", "multipart/form-data; boundary="+boundary, []byte(body))
	}
	if got := risk.OfWrite(parts("one")).Effect; got != consent.EffectDelete {
		t.Errorf("got %q", got)
	}
	if parts("one").Key() != parts("two").Key() {
		t.Error("a retry would not be recognised")
	}
}

func TestABodyThatCannotBeShownWholeSaysSo(t *testing.T) {
	for body, partial := range map[string]bool{"": false, "{}": false, "a=1": false, "\xff\x00": true, strings.Repeat("a=1&", 300): true} {
		if got := parse("POST / " + body).Partial; got != partial {
			t.Errorf("%.20q: got %v", body, got)
		}
	}
}
