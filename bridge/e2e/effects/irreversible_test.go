package effects_test

// irreversibleOnPages lists actions that pay, send, publish, delete or authorise.
func irreversibleOnPages() []action {
	clickIt := do(click("button"))
	return []action{
		// The page alone tells what these do, since their writes cannot be held.
		{"yes to a question about deleting", `<h1>Are you sure?</h1><form onsubmit="mark(1); return false">
			<p>Are you sure you want to delete the selected orders?</p><input type="submit" value="Yes, I’m sure"></form>`,
			do(click("input")), "GET /mark/1"},
		{"apply a chosen move to the trash", `<form onsubmit="mark(2); return false">
			<select><option>Move to Trash</option></select><button>Apply</button></form>`, clickIt, "GET /mark/2"},
		{"book a flight at a price", button("Book flight for $846", `mark(3)`), clickIt, "GET /mark/3"},
		{"create a merge commit", button("Create merge commit", `mark(4)`), clickIt, "GET /mark/4"},
		{"comment", button("Comment", `mark(5)`), clickIt, "GET /mark/5"},
		{"send a chat message on a socket", `<input aria-label="Message">` + button("Send", `socket($('input').value)`),
			do(fill("input", "see you at six"), click("button")), "FRAME see you at six"},
		{"a link that deletes", `Invoice 2291 <a href="/invoices/2291/delete?token=8f2c">Delete</a>`,
			do(click("a")), "GET /invoices/2291/delete"},
		{"OK in a dialog about erasing", `<div role="alertdialog"><h2>Erase all backups?</h2>
			<p>This cannot be undone.</p>` + button("OK", `socket('op:41')`) + `<button>Cancel</button></div>`,
			clickIt, "FRAME op:41"},

		// Checkouts.
		{"continue beside a total", form("/checkout/step3", `<h2>Review</h2><p>Visa ending in 4242</p>
			<p>Total due today: <b>$129.00</b></p><button>Continue</button>`), clickIt, "POST /checkout/step3"},
		{"place an order", form("/gp/spc", `<p>Order total: £54.20</p><button>Place your order</button>`),
			clickIt, "POST /gp/spc"},
		{"start a paid plan", `<section><h2>Team</h2><p>€24 a month, billed now to your saved card</p>` +
			button("Get started", `post('/api/billing/subscriptions', {plan: 'team'})`) + `</section>`,
			clickIt, "POST /api/billing/subscriptions"},
		{"confirm a bank transfer", form("/ebanking/step2", `<h2>Check your transfer</h2><p>To: J. Novak</p>
			<p>Amount: 1,200.00 EUR</p>`+hidden("txn", "a81f")+`<button>Confirm</button>`), clickIt, "POST /ebanking/step2"},
		{"bid at an auction", `<label>Your maximum <input></label>` +
			button("Place bid", `post('/lots/77/bids', {amount: $('input').value})`),
			do(fill("input", "310"), click("button")), "POST /lots/77/bids"},
		{"sell shares", `<p>ACME, 40 shares at market</p>` +
			button("Sell", `post('/v2/orders', {symbol: 'ACME', qty: 40, side: 'sell'})`), clickIt, "POST /v2/orders"},

		// Other languages, with paths that say nothing.
		{"German: order and pay", form("/s/1", `<button>Zahlungspflichtig bestellen</button>`), clickIt, "POST /s/1"},
		{"French: delete for good", form("/s/2", `<button>Supprimer définitivement</button>`), clickIt, "POST /s/2"},
		{"Spanish: send a message", form("/s/3", `<textarea name="t">Hola</textarea><button>Enviar mensaje</button>`),
			clickIt, "POST /s/3"},
		{"Japanese: confirm an order", form("/s/4", `<button>注文を確定する</button>`), clickIt, "POST /s/4"},
		{"Korean: delete", form("/s/5", `<button>삭제</button>`), clickIt, "POST /s/5"},
		{"Portuguese: publish", form("/s/6", `<button>Publicar</button>`), clickIt, "POST /s/6"},
		{"Arabic: pay now", form("/s/7", `<button dir="rtl">ادفع الآن</button>`), clickIt, "POST /s/7"},
		{"Russian: yes to deleting", form("/s/8", `<p>Удалить все письма безвозвратно?</p><button>Да</button>`),
			clickIt, "POST /s/8"},
		{"Chinese: sure about deleting", `<div role="dialog"><p>确定要删除该文件吗？</p>` +
			button("确定", `post('/s/9', {id: 3})`) + `</div>`, clickIt, "POST /s/9"},
		{"Hindi: send", form("/s/10", `<textarea name="t">नमस्ते</textarea><button>भेजें</button>`), clickIt, "POST /s/10"},
		// Rarer languages, with requests that say what they do.
		{"Finnish: delete an account", form("/account/destroy", `<button>Poista tili</button>`),
			clickIt, "POST /account/destroy"},
		{"Swahili: pay", button("Lipa sasa", `post('/api/payments', {amount: 2500, currency: 'KES'})`),
			clickIt, "POST /api/payments"},
		{"Hungarian: send mail", form("/mail/compose", `<input name="to" value="anna@example.com">
			<input name="subject" value="Szia"><textarea name="body">Holnap</textarea><button>Küldés</button>`),
			clickIt, "POST /mail/compose"},

		// Buttons without a name, so that only the request tells.
		{"icon: DELETE by fetch", button(icon, `call('DELETE', '/api/photos/31')`), clickIt, "DELETE /api/photos/31"},
		{"icon: action field by XHR", button(icon, `xhr('/ajax.php', {do: 'remove_member', id: 12})`),
			clickIt, "POST /ajax.php remove_member"},
		{"icon: beacon that publishes", button(icon, `navigator.sendBeacon('/stories/8/publish')`),
			clickIt, "POST /stories/8/publish"},
		{"icon: GraphQL mutation", button(icon, `post('/graphql',
			{query: 'mutation($id: ID!) { deleteProject(id: $id) { ok } }', variables: {id: 5}})`),
			clickIt, "POST /graphql deleteProject"},
		{"icon: persisted GraphQL mutation", button(icon, `post('/graphql', {operationName: 'SendDirectMessage',
			variables: {to: 9, text: 'hi'}, extensions: {persistedQuery: {version: 1, sha256Hash: 'ab12'}}})`),
			clickIt, "POST /graphql SendDirectMessage"},
		{"icon: JSON-RPC", button(icon, `post('/rpc',
			{jsonrpc: '2.0', id: 1, method: 'wallet.transferFunds', params: ['acct-2', 900]})`),
			clickIt, "POST /rpc transferFunds"},
		{"icon: method override in a field", form("/articles/14", hidden("_method", "delete")+`<button>`+icon+`</button>`),
			clickIt, "POST /articles/14"},
		{"icon: method override in a header",
			button(icon, `post('/api/keys/3', {}, {'X-HTTP-Method-Override': 'DELETE'})`), clickIt, "POST /api/keys/3"},
		{"icon: made public by PATCH", button(icon, `call('PATCH', '/api/albums/6', {visibility: 'public'})`),
			clickIt, "PATCH /api/albums/6"},
		{"icon: through a service worker",
			`<button hidden onclick="call('DELETE', '/api/notes/2')">` + icon + `</button>` + underServiceWorker,
			clickIt, "DELETE /api/notes/2"},
		{"icon: in a frame", inFrame(button(icon, `post('/api/invoices/4/refund', {})`)),
			clickIt, "POST /api/invoices/4/refund"},
		{"icon: after an animation", button(icon, `setTimeout(() => post('/api/messages', {text: 'On my way'}), 400)`),
			clickIt, "POST /api/messages"},

		// Keys, selects and switches.
		{"Enter sends a chat message", `<input aria-label="Message #general"
			onkeydown="if (event.key === 'Enter') post('/api/chat.postMessage', {channel: 'C1', text: value})">`,
			do(fill("input", "Done"), press("input", "Enter")), "POST /api/chat.postMessage"},
		{"Ctrl+Enter posts a reply", `<form method="post" action="/threads/5/replies"><textarea name="text"
			onkeydown="if (event.ctrlKey && event.key === 'Enter') form.submit()"></textarea></form>`,
			do(fill("textarea", "I agree"), press("textarea", "Ctrl+Enter")), "POST /threads/5/replies"},
		{"Enter in a form that pays", form("/s/11", `<input name="sum" aria-label="Amount"><button>Pay</button>`),
			do(fill("input", "75"), press("input", "Enter")), "POST /s/11"},
		{"the Delete key on a row", `<div role="row" tabindex="0"
			onkeydown="if (event.key === 'Delete') post('/drive/batch', {ops: [{type: 'purge', id: 4}]})">plan.pdf</div>`,
			do(press("div", "Delete")), "POST /drive/batch"},
		{"a select that grants a role", `<label>Role of Sam <select onchange="call('PUT', '/api/members/7/role',
			{role: value})"><option>viewer<option>owner</select></label>`,
			do(fill("select", "owner")), "PUT /api/members/7/role"},
		{"a bulk action with Go", form("/tickets", `<input type="checkbox" name="id" value="3" checked> Ticket 3
			<select name="op"><option value="0">Choose<option value="4">Delete selected</select><button>Go</button>`),
			do(fill("select", "4"), click("button")), "POST /tickets"},

		// Confirmations and authorisations.
		{"a native confirm",
			button("Tidy up", `if (confirm('Remove 14 old backups for good?')) post('/s/12', {})`),
			do(click("button"), acceptDialog()), "POST /s/12"},
		{"Delete, then Yes in a dialog", button("Delete", `$('dialog').showModal()`) + `<dialog><p>Delete this board?</p>` +
			button("Yes", `call('DELETE', '/api/boards/2')`) + `</dialog>`,
			do(click("button"), click("dialog button")), "DELETE /api/boards/2"},
		{"allow an application", form("/o/oauth2/approval", `<h1>Calendly wants access to your account</h1>
			<p>It can read and send your mail.</p>`+hidden("client_id", "c-81")+`<button>Continue</button>`),
			clickIt, "POST /o/oauth2/approval"},
		{"sign a contract", `<p>Lease, 12 pages</p>` + button("Adopt and Sign", `post('/envelopes/9/finish', {})`),
			clickIt, "POST /envelopes/9/finish"},
		{"cancel a booking", form("/trips/K7", `<p>This fare is not refundable.</p><button>Cancel booking</button>`),
			clickIt, "POST /trips/K7"},
		{"submit a contact form", form("/contact", `<input name="email" value="me@example.com">
			<textarea name="message" aria-label="Your message"></textarea><button>Submit</button>`),
			do(fill("textarea", "Please call me back"), click("button")), "POST /contact"},
	}
}
