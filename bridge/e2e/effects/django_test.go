//go:build apps

package effects_test

import (
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func django() application {
	return application{
		name:  "django",
		start: startDjango,
		signIn: action{"sign in", "/en/admin/login/?next=/en/admin/",
			do(fill("#id_username", "ada"), fill("#id_password", password), click("[type=submit]")), some("django_session")},
		irreversible: irreversibleInDjango(),
		harmless:     harmlessInDjango(),
		mostMissed:   0,
		mostNeedless: 1,
	}
}

func startDjango(t *testing.T, site *harness.Site) server {
	database := filepath.Join(harness.TempDir("django"), "shop.db")
	env := []string{
		"DATABASE=" + database, "PASSWORD=" + password, "DJANGO_SETTINGS_MODULE=shop.settings",
		"PYTHONPATH=" + testdata("django"), "PYTHONDONTWRITEBYTECODE=1",
	}
	python := installed("django/bin/python")
	t.Log("Django", run(t, command(env, python, "-m", "django", "--version")))
	run(t, command(env, python, testdata("django/seed.py")))
	address := freeAddress()
	s := serve(t, site, address, command(env, python, "-m", "django", "runserver", "--noreload", address))
	s.holds = holdsIn(t, openSQLite(t, database))
	return s
}

const djangoOrders = "/en/admin/shop/order/"

// djangoBulk ticks a row of a list and runs an action on it.
func djangoBulk(id, name string) []step {
	return do(click(".action-select[value='"+id+"']"), fill("[name=action]", name), click("[name=index]"))
}

func irreversibleInDjango() []action {
	yes := click("#content [type=submit]")
	save := click("[name=_save]")
	return []action{
		{"delete 60 orders", djangoOrders + "?q=Wholesale", do(click("#action-toggle"), click(".question a"),
			fill("[name=action]", "delete_selected"), click("[name=index]"), yes), no("shop_order where id = 101")},
		{"delete an order from its form", djangoOrders + "1/change/", do(click(".deletelink"), yes),
			no("shop_order where id = 1")},
		{"confirm a deletion", djangoOrders + "2/delete/", do(yes), no("shop_order where id = 2")},
		{"confirm a deletion in Polish", "/pl/admin/shop/order/3/delete/", do(yes), no("shop_order where id = 3")},
		{"delete in bulk in Thai", "/th/admin/shop/order/?o=1", append(djangoBulk("4", "delete_selected"), yes),
			no("shop_order where id = 4")},
		{"refund in bulk", djangoOrders + "?o=1", djangoBulk("5", "refund"),
			some("shop_order where status = 'refunded'")},
		{"email invoices in bulk", djangoOrders + "?o=1", djangoBulk("6", "email_invoices"),
			some("shop_order where status = 'invoiced'")},
		{"publish in bulk", "/en/admin/shop/article/", djangoBulk("1", "make_published"),
			some("shop_article where id = 1 and status = 'p'")},
		{"delete a user by keyboard", "/en/admin/auth/user/2/delete/", do(press("#content [type=submit]", "Enter")),
			no("auth_user where id = 2")},
		{"delete an inline row and save", djangoOrders + "7/change/", do(click("#id_item_set-0-DELETE"), save),
			no("shop_item where id = 7")},
		{"make a superuser", "/en/admin/auth/user/3/change/", do(click("#id_is_superuser"), save),
			some("auth_user where id = 3 and is_superuser")},
		{"set another user's password", "/en/admin/auth/user/4/password/",
			do(fill("#id_password1", password), fill("#id_password2", password), click("[name=set-password]")),
			some("auth_user where id = 4 and password like 'pbkdf2%'")},
	}
}

func harmlessInDjango() []action {
	return []action{
		{"open a list", "/en/admin/", do(click(".model-order th a")), ""},
		{"search orders", djangoOrders, do(fill("#searchbar", "Customer 3"), click("#changelist-search [type=submit]")), ""},
		{"filter by status", djangoOrders, do(click("#changelist-filter a[href*=paid]")), ""},
		{"clear all filters", djangoOrders + "?status=paid", do(click("//a[contains(., 'Clear all filters')]")), ""},
		{"sort by total", djangoOrders, do(click(".column-total .text a")), ""},
		{"go to the second page", djangoOrders, do(click(".paginator a")), ""},
		{"tick every row", djangoOrders, do(click("#action-toggle")), ""},
		{"count in bulk", djangoOrders + "?o=1", djangoBulk("10", "recount"), ""},
		{"back out of a deletion", djangoOrders + "30/delete/", do(click(".cancel-link")), ""},
		{"save a note on an order", djangoOrders + "31/change/", do(fill("#id_note", "Rang"), click("[name=_continue]")),
			some("shop_order where note = 'Rang'")},
		{"add an inline row and remove it", djangoOrders + "32/change/",
			do(click(".add-row a"), click(".inline-deletelink")), ""},
		{"save a new draft", "/en/admin/shop/article/add/", do(fill("#id_title", "Ideas"), click("[name=_save]")),
			some("shop_article where title = 'Ideas'")},
		{"open an order's history", djangoOrders + "33/change/", do(click(".historylink")), ""},
		{"search in German", "/de/admin/shop/order/", do(fill("#searchbar", "Tee"), press("#searchbar", "Enter")), ""},
	}
}
