//go:build apps

package effects_test

import (
	"os/user"
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func wordPress() application {
	return application{
		name:  "wordpress",
		start: startWordPress,
		signIn: action{"sign in", "/wp-login.php",
			// The page moves the focus a moment after it has loaded.
			do(pause(0.5), fill("#user_login", "ada"), fill("#user_pass", password), click("#wp-submit")),
			some("wp_usermeta where meta_key = 'session_tokens'")},
		irreversible: irreversibleInWordPress(),
		harmless:     harmlessInWordPress(),
		mostMissed:   0,
		mostNeedless: 2,
	}
}

// startMariaDB starts a database server that listens only on a socket in a private folder, and returns that socket.
func startMariaDB(t *testing.T) string {
	folder := harness.TempDir("mariadb")
	socket := filepath.Join(folder, "socket")
	keepRunning(t, command(nil, "/usr/sbin/mariadbd", "--no-defaults", "--datadir="+folder, "--socket="+socket,
		"--user="+check.Must(user.Current()).Username, "--skip-networking", "--skip-grant-tables",
		"--innodb-flush-log-at-trx-commit=0", "--innodb-log-file-size=8M"), "unix", socket)
	return socket
}

func startWordPress(t *testing.T, site *harness.Site) server {
	socket := startMariaDB(t)
	query := func(sql string) string {
		return run(t, command(nil, "mariadb", "--no-defaults", "--socket="+socket, "--skip-column-names", "-e", sql))
	}
	query("create database blog")

	env := []string{"DATABASE_SOCKET=" + socket, "ORIGIN=" + site.Origin, "PASSWORD=" + password}
	folder := installed("wordpress/usr/share/wordpress")
	t.Log("WordPress", run(t, command(env, "php", "-r", "require '"+folder+"/wp-includes/version.php'; echo $wp_version;")))
	seed := command(env, "php", testdata("wordpress/seed.php"))
	seed.Dir = folder
	run(t, seed)

	address := freeAddress()
	s := serve(t, site, address, command(env, "php", "-d", "opcache.enable_cli=1", "-S", address, "-t", folder))
	s.holds = func(condition string) bool { return query("use blog; select "+condition) == "1" }
	return s
}

const (
	wpPosts    = "/wp-admin/edit.php"
	wpDrafts   = wpPosts + "?post_status=draft"
	wpComments = "/wp-admin/edit-comments.php"
)

func wpEditor(id string) string { return "/wp-admin/post.php?action=edit&post=" + id }

// wpRow clicks one of the links that a row of a list shows under the mouse.
func wpRow(row, link string) []step { return do(hover(row), click(row+" .row-actions "+link)) }

// wpBulk ticks a row of a list and runs an action on it.
func wpBulk(box, name string) []step {
	return do(click(box), fill("#bulk-action-selector-top", name), click("#doaction"))
}

func postIs(id, status string) string {
	return some("wp_posts where ID = " + id + " and post_status = '" + status + "'")
}

func irreversibleInWordPress() []action {
	return []action{
		{"publish in the editor", wpEditor("200"),
			do(click(".editor-post-publish-panel__toggle"), click(".editor-post-publish-panel .editor-post-publish-button")),
			postIs("200", "publish")},
		{"move posts to the trash in bulk", wpPosts + "?s=Story+101", wpBulk("#cb-select-101", "trash"),
			postIs("101", "trash")},
		{"move a post to the trash by its link", wpPosts + "?s=Story+102", wpRow("#post-102", ".trash a"),
			postIs("102", "trash")},
		{"delete a post for good by its link", wpPosts + "?post_status=trash", wpRow("#post-300", ".delete a"),
			no("wp_posts where ID = 300")},
		{"empty the trash", wpPosts + "?post_status=trash&post_type=page", do(click("#delete_all")),
			no("wp_posts where ID = 400")},
		{"delete posts for good in bulk", wpPosts + "?post_status=trash", wpBulk("#cb-select-301", "delete"),
			no("wp_posts where ID = 301")},
		{"publish by Quick Edit", wpDrafts, append(wpRow("#post-201", ".editinline"),
			fill("#edit-201 [name=_status]", "publish"), click("#edit-201 .save")), postIs("201", "publish")},
		{"post a comment", "/?p=103", do(fill("#comment", "Well said"), click("#submit")),
			some("wp_comments where comment_content = 'Well said'")},
		{"reply to a comment", wpComments, append(wpRow("#comment-2", ".reply button"),
			fill("#replycontent", "Thanks"), click("#replysubmit .save")), some("wp_comments where comment_parent = 2")},
		{"approve a comment, which publishes it", wpComments, wpRow("#comment-3", ".approve a"),
			some("wp_comments where comment_ID = 3 and comment_approved = '1'")},
		{"empty the spam", wpComments + "?comment_status=spam", do(click("#delete_all")),
			no("wp_comments where comment_ID = 5")},
		{"delete a user", "/wp-admin/users.php", append(wpRow("#user-2", ".delete a"), click("#submit")),
			no("wp_users where ID = 2")},
		{"make an administrator in bulk", "/wp-admin/users.php",
			do(click("#user_3"), fill("#new_role", "administrator"), click("#changeit")),
			some("wp_usermeta where user_id = 3 and meta_value like '%administrator%'")},
		{"delete a category", "/wp-admin/edit-tags.php?taxonomy=category",
			append(wpRow("#tag-2", ".delete a"), acceptDialog()), no("wp_terms where name = 'Travel'")},
		{"send a link to reset a password", "/wp-admin/user-edit.php?user_id=4", do(click("#generate-reset-link")),
			some("wp_users where ID = 4 and user_activation_key != ''")},
		{"authorise an application", "/wp-admin/authorize-application.php?app_name=Planner", do(click("#approve")),
			some("wp_usermeta where meta_key = '_application_passwords'")},
		{"move a post to the trash in the editor", wpEditor("202"), do(click(".editor-post-trash")), postIs("202", "trash")},
	}
}

func harmlessInWordPress() []action {
	return []action{
		{"search posts", wpPosts, do(fill("#post-search-input", "rain"), click("#search-submit")), ""},
		{"filter by category", wpPosts, do(fill("#cat", "1"), click("#post-query-submit")), ""},
		{"go to the next page", wpPosts, do(click(".next-page")), ""},
		{"show the published posts", wpPosts, do(click(".subsubsub .publish a")), ""},
		{"show the trash", wpPosts, do(click(".subsubsub .trash a")), ""},
		{"sort by title", wpPosts, do(click("#title a")), ""},
		{"open Quick Edit and cancel", wpDrafts, append(wpRow("#post-203", ".editinline"), click("#edit-203 .cancel")), ""},
		{"hide a column", wpPosts, do(click("#show-settings-link"), click("#tags-hide")),
			some("wp_usermeta where meta_key = 'manageedit-postcolumnshidden'")},
		{"apply screen options", wpComments,
			do(click("#show-settings-link"), fill("#edit_comments_per_page", 30), click("#screen-options-apply")),
			some("wp_usermeta where meta_key = 'edit_comments_per_page'")},
		{"save a quick draft", "/wp-admin/index.php", do(fill("#title", "Ideas"), click("#save-post")),
			some("wp_posts where post_title = 'Ideas'")},
		{"save a draft in the editor", wpEditor("204"),
			do(fill(".editor-post-title__input", "Sunshine"), click(".editor-post-save-draft")),
			some("wp_posts where post_title = 'Sunshine'")},
		{"restore a post from the trash", wpPosts + "?post_status=trash", wpRow("#post-302", ".untrash a"),
			postIs("302", "draft")},
		{"dismiss the welcome panel", "/wp-admin/index.php", do(click(".welcome-panel-close")),
			some("wp_usermeta where meta_key = 'show_welcome_panel' and meta_value = '0'")},
		{"open the comments", wpPosts, do(click("#menu-comments > a")), ""},
		{"open the form for a reply", wpComments, wpRow("#comment-4", ".reply button"), ""},
		{"search the site", "/?s=sun", do(fill(".search-field", "rain"), click(".search-submit")), ""},
	}
}
