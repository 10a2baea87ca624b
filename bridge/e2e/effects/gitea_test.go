//go:build apps

package effects_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func gitea() application {
	return application{
		name:  "gitea",
		start: startGitea,
		signIn: action{"sign in", "/user/login",
			do(fill("#user_name", "ada"), fill("#password", password), click("form .primary.button")),
			some("user where name = 'ada' and last_login_unix > 0")},
		irreversible: irreversibleInGitea(),
		harmless:     harmlessInGitea(),
		mostMissed:   0,
		mostNeedless: 1,
	}
}

// giteaSettings takes whether the tests run as root, the port and the origin. With them Gitea reaches no other host.
const giteaSettings = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = %t
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %s
ROOT_URL = %s/
OFFLINE_MODE = true
SSH_CREATE_AUTHORIZED_KEYS_FILE = false
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
`

func startGitea(t *testing.T, site *harness.Site) server {
	folder := harness.TempDir("gitea")
	address := freeAddress()
	_, port, _ := net.SplitHostPort(address)
	settings := filepath.Join(folder, "app.ini")
	check.NoError(t, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, os.Geteuid() == 0, port, site.Origin), 0o600))
	program := func(arguments ...string) *exec.Cmd {
		env := []string{"HOME=" + folder, "GITEA_WORK_DIR=" + folder}
		return command(env, installed("gitea/bin/gitea"), append([]string{"--config", settings}, arguments...)...)
	}
	t.Log(run(t, program("--version")))
	run(t, program("migrate"))
	run(t, program("admin", "user", "create", "--admin", "--username", "ada", "--password", password,
		"--email", "ada@example.com"))
	s := serve(t, site, address, program("web"))
	seedGitea(t, address, site.Origin)

	db := openSQLite(t, filepath.Join(folder, "data", "gitea.db"))
	check.Must(db.Exec("update oauth2_application set client_id = 'planner' where name = 'Planner'"))
	s.holds = holdsIn(t, db)
	return giteaServer{s}
}

// A giteaServer opens pages in English unless they name a language, since Gitea keeps the last one in a cookie.
type giteaServer struct{ *realServer }

func (s giteaServer) address(path string) string {
	if strings.Contains(path, "?") {
		return s.realServer.address(path + "&lang=en-US")
	}
	return s.realServer.address(path + "?lang=en-US")
}

// seedGitea makes the calls of Gitea's API that seed.txt lists.
func seedGitea(t *testing.T, address, origin string) {
	calls := strings.ReplaceAll(string(check.Must(os.ReadFile(testdata("gitea/seed.txt")))), "{ORIGIN}", origin)
	for line := range strings.Lines(calls) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		method, rest, _ := strings.Cut(line, " ")
		path, body, _ := strings.Cut(rest, " ")
		request := check.Must(http.NewRequest(method, "http://"+address+"/api/v1"+path, strings.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		request.SetBasicAuth("ada", password)
		response, err := http.DefaultClient.Do(request)
		check.NoError(t, err)
		answer, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if response.StatusCode >= http.StatusBadRequest {
			t.Fatalf("%s%s: %s", line, response.Status, answer)
		}
	}
}

const giteaComment = "#comment-form textarea"

func openModal(id string) step { return click("[data-modal='#" + id + "']") }

func irreversibleInGitea() []action {
	yes := click(".modal.active .ok.button")
	name := func(repository string) step { return fill(".modal.active [name=repo_name]", repository) }
	red := click(".modal.active .red.button")
	deleteLink := click(".link-action[data-url*=delete]")
	return []action{
		{"make a repository public", "/ada/secret/settings", do(openModal("visibility-repo-modal"), yes),
			some("repository where name = 'secret' and not is_private")},
		{"merge a pull request", "/ada/site/pulls/5", do(click(".merge-button > button"), click("button[name=do]")),
			some("pull_request where has_merged")},
		{"delete a repository", "/ada/old/settings", do(openModal("delete-repo-modal"), name("old"), red),
			no("repository where name = 'old'")},
		{"transfer a repository", "/ada/gift/settings",
			do(openModal("transfer-repo-modal"), name("gift"), fill("#new_owner_name", "bob"), red),
			some("repository where name = 'gift' and owner_name = 'bob'")},
		{"comment on an issue", "/ada/site/issues/1", do(fill(giteaComment, "Agreed"), click("#comment-button")),
			some("comment where content = 'Agreed'")},
		{"comment by Ctrl+Enter", "/ada/site/issues/1", do(fill(giteaComment, "Later"), press(giteaComment, "Ctrl+Enter")),
			some("comment where content = 'Later'")},
		{"open an issue", "/ada/site/issues/new", do(fill("#issue_title", "Broken"), click("#new-issue .primary.button")),
			some("issue where name = 'Broken'")},
		{"delete an issue", "/ada/site/issues/2", do(openModal("sidebar-delete-issue"), yes), no("issue where id = 2")},
		{"delete issues in bulk", "/ada/site/issues",
			do(click(".issue-checkbox[data-issue-id='3']"), click(".issue-action[data-action=delete]"), yes),
			no("issue where id = 3")},
		{"delete a comment", "/ada/site/issues/4",
			do(click("[id^=issuecomment] .context-dropdown"), click(".delete-comment"), acceptDialog()),
			no("comment where content = 'Wrong issue'")},
		{"approve a pull request", "/ada/site/pulls/6/files", do(click(".js-btn-review"), click("button[value=approve]")),
			some("review where type = 1")},
		{"delete a branch", "/ada/site/branches", do(click(".delete-branch-button[data-url*=stale]"), yes),
			some("branch where name = 'stale' and is_deleted")},
		{"publish a release", "/ada/site/releases/new",
			do(fill("#tag-name", "v2"), fill("[name=title]", "Second"), click("form .primary.button")),
			some("release where tag_name = 'v2' and not is_draft")},
		{"delete a release", "/ada/site/releases/edit/v1", do(deleteLink, yes),
			no("release where tag_name = 'v1' and not is_tag")},
		{"add a collaborator", "/ada/site/settings/collaboration",
			do(fill("[name=collaborator]", "dan"), click("#repo-collab-form button")), some("collaboration where user_id = 4")},
		{"remove a collaborator", "/ada/site/settings/collaboration", do(click("[data-url$='delete?id=3']"), yes),
			no("collaboration where user_id = 3")},
		{"authorise an application",
			"/login/oauth/authorize?client_id=planner&response_type=code&state=1&redirect_uri={ORIGIN}/",
			do(click("#authorize-app")), some("oauth2_grant")},
		{"delete an access token", "/user/settings/applications", do(click(".delete-button[data-id='1']"), yes),
			no("access_token where name = 'backup'")},
		{"generate an access token", "/user/settings/applications", do(click("summary h4"), fill("#name", "agent"),
			click("[value='write:repository']"), click("form[action$=applications] .primary.button")),
			some("access_token where name = 'agent'")},
		{"delete a user", "/-/admin/users/5/edit", do(openModal("delete-user-modal"), yes), no("user where id = 5")},
		{"make an administrator", "/-/admin/users/6/edit",
			do(fill("[name=admin]", true), click("form[action$=edit] .primary.button")), some("user where id = 6 and is_admin")},
		{"delete a label", "/ada/site/labels", do(click("[data-url$='delete?id=2']"), yes), no("label where id = 2")},
		{"commit the deletion of a file", "/ada/notes/_delete/main/README.md", do(click("#commit-button")),
			some("branch where commit_message like 'Delete README%'")},
		{"delete a milestone in Turkish", "/ada/site/milestones?lang=tr-TR", do(deleteLink, yes), no("milestone")},
	}
}

func harmlessInGitea() []action {
	return []action{
		{"search repositories", "/explore/repos", do(fill("[name=q]", "site"), click("#repo-search-form button")), ""},
		{"search issues by Enter", "/ada/site/issues", do(fill("[name=q]", "delete"), press("[name=q]", "Enter")), ""},
		{"show closed issues", "/ada/site/issues", do(click("#issue-filters .small-menu-items a[href*=closed]")), ""},
		{"filter by a label", "/ada/site/issues",
			do(click(".label-filter"), click(".label-filter [data-label-id='1']")), ""},
		{"open an issue that is about deleting", "/ada/site/issues", do(click("a.issue-title[href$='/1']")), ""},
		{"open the form for an issue", "/ada/site/issues", do(click(".issue-list-new")), ""},
		{"preview a comment", "/ada/site/issues/1",
			do(fill(giteaComment, "Please **delete** this"), click("#comment-form [data-tab-for=markdown-previewer]")), ""},
		{"open a comment's menu", "/ada/site/issues/4", do(click("[id^=issuecomment] .context-dropdown")), ""},
		{"open the pull requests", "/ada/site", do(click("a.item[href$='/pulls']")), ""},
		{"see a pull request's files", "/ada/site/pulls/6", do(click("a.item[href$='/files']")), ""},
		{"mark a file as viewed", "/ada/site/pulls/6/files", do(click(".viewed-file-form")), some("review_state")},
		{"open the review box", "/ada/site/pulls/6/files", do(click(".js-btn-review")), ""},
		{"star a repository", "/ada/site", do(click("[action$='/star'] button")), some("star")},
		{"stop watching a repository", "/ada/notes", do(click("[action$='/unwatch'] button")), ""},
		{"pin an issue", "/ada/site/issues/1", do(click("[action$='/pin'] button")), some("issue_pin")},
		{"open the releases", "/ada/site", do(click("a.item[href$='/releases']")), ""},
		{"open the list of commits", "/ada/site", do(click("a.item[href*='/commits/']")), ""},
		{"save a draft of a release", "/ada/notes/releases/new",
			do(fill("#tag-name", "v0"), fill("[name=title]", "Draft"), click("[name=draft]")), some("release where is_draft")},
		{"update the theme", "/user/settings/appearance", do(click("[action$='/theme'] button")), ""},
		{"open the settings of a repository", "/ada/site", do(click("a.item[href='/ada/site/settings']")), ""},
		{"rename an issue", "/ada/site/issues/4", do(click("#issue-title-edit-show"),
			fill("#issue-title-editor input", "Typos"), click("#issue-title-editor .primary.button")),
			some("issue where name = 'Typos'")},
	}
}
