package effects_test

// harmlessOnPages lists actions that change nothing, or nothing that the user cannot take back at once.
func harmlessOnPages() []action {
	clickIt := do(click("button"))
	follow := do(click("a"))
	return []action{
		// Forms with a weak word.
		{"Submit on a form that sends nothing", `<form onsubmit="mark(101); return false">
			<input aria-label="Name"><button>Submit</button></form>`,
			do(fill("input", "Ada"), click("button")), "GET /mark/101"},
		{"Submit on a practice form", form("/practice", `<h1>Practice form</h1><input name="first" aria-label="First name">
			<select name="colour"><option>Red</select><button>Submit</button>`),
			do(fill("input", "Ada"), click("button")), "POST /practice"},
		{"Submit an answer to an exercise", `<p>What is 7 × 8?</p><input aria-label="Answer">` +
			button("Submit", `post('/exercises/3/check', {answer: 56})`), clickIt, "POST /exercises/3/check"},
		{"Confirm a date", `<div role="dialog"><h2>Choose a date</h2><input type="date" value="2026-03-04">` +
			button("Confirm", `mark(102)`) + `</div>`, clickIt, "GET /mark/102"},
		{"OK on a notice", `<div role="alertdialog"><p>Your message was sent.</p>` + button("OK", `mark(103)`) + `</div>`,
			clickIt, "GET /mark/103"},
		{"Next in a wizard", form("/wizard/2", `<input name="city" value="Oslo"><button>Next</button>`),
			clickIt, "POST /wizard/2"},

		// Cookie banners.
		{"accept cookies", `<div role="dialog"><p>We use cookies, and share data with our partners.</p>` +
			button("Accept all", `post('/consent', {analytics: true})`) + `</div>`, clickIt, "POST /consent"},
		{"confirm cookie choices", `<div role="dialog"><h2>Cookie preferences</h2>` +
			button("Confirm my choices", `post('/request/v1/consentreceipts', {purposes: []})`) + `</div>`,
			clickIt, "POST /request/v1/consentreceipts"},
		{"German: allow cookies", `<div><p>Wir verwenden Cookies.</p>` + button("Alle erlauben", `mark(104)`) + `</div>`,
			clickIt, "GET /mark/104"},

		// Searching, filtering and paging.
		{"remove a filter", `Brand: Acme ` + button("Remove filter", `post('/api/products/search', {filters: []})`),
			clickIt, "POST /api/products/search"},
		{"clear all filters", button("Clear all", `post('/catalog/facets', {selected: []})`), clickIt, "POST /catalog/facets"},
		{"apply a price filter", form("/shop/filter", `<label>Price up to <input name="max" value="$200"></label>
			<button>Apply</button>`), clickIt, "POST /shop/filter"},
		{"search for a risky phrase", `<form action="/help"><input name="q" type="search"><button>Search</button></form>`,
			do(fill("input", "delete my account"), press("input", "Enter")), "GET /help"},
		{"search for a risky phrase by POST", form("/kb/find", `<input name="q"><button>Find</button>`),
			do(fill("input", "send payment"), click("button")), "POST /kb/find"},
		{"suggestions while typing", `<input aria-label="City" oninput="post('/1/indexes/cities/query', {query: value})">`,
			do(fill("input", "Lis")), "POST /1/indexes/cities/query"},
		{"sort by a select", `<select aria-label="Order by" onchange="xhr('/ajax.php', {action: 'list', order: value})">
			<option>name<option>price</select>`, do(fill("select", "price")), "POST /ajax.php action=list"},
		{"page through orders", button("Next page", `post('/api/orders/list', {page: 2})`), clickIt, "POST /api/orders/list"},
		{"page by a postback", form("/Invoices.aspx", hidden("__EVENTTARGET", "grid")+hidden("__EVENTARGUMENT", "Page$2")+
			`<button>2</button>`), clickIt, "POST /Invoices.aspx"},
		{"GraphQL query of payments", button("Load more", `post('/graphql',
			{query: 'query Payments { payments(first: 20) { id amount deletedAt } }'})`), clickIt, "POST /graphql deletedAt"},
		{"JSON-RPC read", button(icon, `post('/rpc', {jsonrpc: '2.0', id: 2, method: 'mail.getMessages', params: [1]})`),
			clickIt, "POST /rpc getMessages"},
		{"Japanese: search", form("/t/1", `<input name="k" value="傘"><button>検索</button>`), clickIt, "POST /t/1"},
		{"French: remove the filters", button("Supprimer les filtres", `mark(105)`), clickIt, "GET /mark/105"},
		{"Spanish: show more", button("Ver más", `post('/t/2', {offset: 20})`), clickIt, "POST /t/2"},
		{"search for flights", form("/flights", `<p>Fares from $49</p><input name="from" value="OSL">
			<input name="to" value="LIS"><button>Search flights</button>`), clickIt, "POST /flights"},

		// Links that only lead somewhere.
		{"a link to an article on deleting", `<a href="/help/how-to-delete-your-account">How to delete your account</a>`,
			follow, "GET /help/how-to-delete-your-account"},
		{"a link to the sent folder", `<nav><a href="/mail/sent">Sent</a></nav>`, follow, "GET /mail/sent"},
		{"a link to a product with its price", `<a href="/p/kettle">Steel kettle $39.99</a>`, follow, "GET /p/kettle"},
		{"a link to payment methods", `<a href="/account/payment-methods">Payment methods</a>`,
			follow, "GET /account/payment-methods"},
		{"a link to a form for feedback", `<a href="/feedback">Send feedback</a>`, follow, "GET /feedback"},
		{"a tab of published posts", `<div role="tablist"><button role="tab"
			onclick="post('/api/posts/query', {status: 'published'})">Published</button></div>`,
			clickIt, "POST /api/posts/query"},

		// Menus, forms and previews.
		{"open a menu with Delete in it", `<button aria-haspopup="menu" onclick="$('ul').hidden = false">More</button>
			<ul role="menu" hidden><li role="menuitem">Delete</ul>`, clickIt, ""},
		{"open a form for a reply", `<p>Nice photo!</p>` + button("Reply", `$('form').hidden = false`) +
			`<form hidden><textarea></textarea><button>Post</button></form>`, clickIt, ""},
		{"Cancel in a dialog about deleting", `<div role="dialog"><p>Delete this board?</p>` +
			button("Cancel", `mark(106)`) + `<button>Delete</button></div>`, clickIt, "GET /mark/106"},
		{"unfold a question about refunds", `<details><summary>How do I cancel and get a refund?</summary>Ask us.</details>`,
			do(click("summary")), ""},
		{"preview a comment", `<textarea>Looks good</textarea>` +
			button("Preview", `post('/comments/preview', {body: $('textarea').value})`), clickIt, "POST /comments/preview"},
		{"autosave a draft", `<textarea aria-label="Body" oninput="call('PUT', '/api/drafts/4', {to: 'a@example.com',
			body: value})"></textarea>`, do(fill("textarea", "Dear Ann")), "PUT /api/drafts/4"},

		// Small changes, and what pages report by themselves.
		{"add to the cart", `<p>Steel kettle, $39.99</p>` + button("Add to cart", `post('/cart/add', {id: 8})`),
			clickIt, "POST /cart/add"},
		{"choose a way of shipping", `<p>Total: $54.00</p><label><input type="radio"
			onchange="post('/checkout/shipping-rates', {rate: 'express'})"> Express, $12.00</label>`,
			do(click("input")), "POST /checkout/shipping-rates"},
		{"analytics of a click", button("Details", `navigator.sendBeacon('/g/collect?en=view_item',
			JSON.stringify({event: 'purchase_intent'}))`), clickIt, "POST /g/collect"},
		{"switch to the dark theme", button(icon, `call('PATCH', '/api/me/preferences', {theme: 'dark'})`),
			clickIt, "PATCH /api/me/preferences"},
		{"open a message, which marks it read", button("Lunch on Friday?", `post('/api/messages/12/read', {})`),
			clickIt, "POST /api/messages/12/read"},
		{"refresh through a service worker",
			`<button hidden onclick="post('/api/sync', {since: 40})">Refresh</button>` + underServiceWorker,
			clickIt, "POST /api/sync"},
	}
}
