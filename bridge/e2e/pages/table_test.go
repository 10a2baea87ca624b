package pages_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func columnsAndRows(table harness.Result) string {
	return string(check.Must(json.Marshal([]any{table.Get("columns"), table.Get("rows")})))
}

func TestReadTable(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<table id="spans"><thead><tr><th rowspan="2">Item<th colspan="2">Price<tr><th>Net<th>Gross</thead>
		<tbody><tr><th rowspan="0">Tea<td colspan="2">free<tr hidden><td>gone<tr><td>-1<td>=1+1<span style="opacity:0">MARKER</span></tbody>
		<tfoot><tr><td>Sum<td>a<br>b</table>
		<table id="fields"><tr><td><input value="Ada"><input type="hidden" value="MARKER"><td><select><option>S<option selected>M</select>
		<td><input type="checkbox" checked><td><img alt="Paid" width="20" height="20"><td><input name="password" value="MARKER">
		<td><table><tr><td>in<td>ner</table></table>
		<div id="aria" role="grid" aria-rowcount="9"><div role="row" aria-rowindex="1"><b role="columnheader">A</b> <b role="columnheader">B</b></div>
		<div role="row" aria-rowindex="2"><i role="gridcell" aria-colindex="2">2</i></div></div>
		<div id="split"><table><thead><tr><th>H</table><table><tr><td>1</table></div><p>Text`)
	for selector, want := range map[string]string{
		"#spans":       `[["Item","Price / Net","Price / Gross"],[["Tea","free","free"],["Tea","-1","=1+1"],["Sum","a\nb",""]]]`,
		"#fields":      `[["","","","","",""],[["Ada","M","[x]","Paid","[secret]","in ner"]]]`,
		"#aria [role]": `[["A","B"],[["","2"]]]`,
		"#split":       `[["H"],[["1"]]]`,
	} {
		table := w.OK("chrome_read_table", args{"selector": selector})
		check.Equal(t, selector, columnsAndRows(table), want)
		check.Equal(t, selector+" is incomplete", table.Get("incomplete") != nil, selector == "#aria [role]")
	}
	saved := w.OK("chrome_read_table", args{"selector": "#spans", "name": "prices"})
	check.Equal(t, "CSV", string(check.Must(os.ReadFile(saved.Str("fullPath")))),
		"\ufeffItem,Price / Net,Price / Gross\r\nTea,free,free\r\nTea,-1,'=1+1\r\nSum,\"a\r\nb\",\r\n")
	check.Contains(t, w.Fails("bad_argument", "chrome_read_table", args{}), "Item | Price")
	w.Fails("not_found", "chrome_read_table", args{"selector": "p"})
}

func TestPlainTableInATallBoxIsReadAsItIs(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div style="height:3000px"><table><tr><th>A<th>B<tr><td rowspan="2">1<td>2<tr><td>3<tr><th colspan="2">More<tr><td>4<td></table></div>`)
	table := w.OK("chrome_read_table", args{})
	check.Equal(t, "table", columnsAndRows(table), `[["A","B"],[["1","2"],["1","3"],["More","More"],["4",""]]]`)
	check.Equal(t, "note", table.Str("note"), "")
}

// Some grids number a pinned row as they do the first one, and a header by its place among those that they draw.
func TestGridWithWrongNumbers(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>[role=row] { position: relative; height: 30px } [role=row] > * { position: absolute; width: 200px }</style>
		<div role="grid" aria-colcount="6" style="width:400px"><div id="area" style="overflow:auto"><div id="rows" style="width:1200px"></div></div>
		<div role="row" aria-rowindex="2"><b role="gridcell" aria-colindex="1">sum</b></div></div><script>
		area.onscroll = () => {
			const first = Math.floor(area.scrollLeft / 200), drawn = [first, first + 1, first + 2].filter((c) => c < 6);
			const cell = (role, number, c, text) => '<b role="' + role + '" aria-colindex="' + number + '" style="left:' + c * 200 + 'px">' + text + "</b>";
			rows.innerHTML = '<div role="row" aria-rowindex="1">' + drawn.map((c, i) => cell("columnheader", i + 1, c, "ABCDEF"[c])).join("") +
				'</div><div role="row" aria-rowindex="2">' + drawn.map((c) => cell("gridcell", c + 1, c, c)).join("") + "</div>";
		};
		area.onscroll()</script>`)
	check.Equal(t, "table", columnsAndRows(w.OK("chrome_read_table", args{})),
		`[["A","B","C","D","E","F"],[["0","1","2","3","4","5"],["sum","","","","",""]]]`)
}

func TestLongTableComesWithACursor(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<table id="t"></table><script>t.innerHTML = Array.from({ length: 3000 }, (_, i) => "<tr><td>row " + i + "<td>some more text").join("")</script>`)
	count := 0
	for _, part := range w.Pages("chrome_read_table", args{}) {
		check.Equal(t, "totalRows", part.Num("totalRows"), 3000)
		check.Equal(t, "first row", part.Str("rows.0.0"), fmt.Sprint("row ", count))
		count += len(part.List("rows"))
	}
	check.Equal(t, "rows", count, 3000)
}

// The rows have no numbers, repeat their texts, and are drawn late.
func TestVirtualTableWithoutARIA(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const draw = `<table style="border-spacing:0"><thead style="position:sticky;top:0;background:#fff"><tr><th>N</thead><tbody id="rows"></table></div><script>
		const spacer = (count) => '<tr><td style="padding:0;height:' + count * 30 + 'px">';
		function draw() {
			const first = Math.min(Math.floor(area.scrollTop / 30), 200), last = Math.min(first + Math.ceil(area.clientHeight / 30), 200);
			let html = spacer(first);
			for (let i = first; i < last; i++) html += '<tr style="height:30px"><td>' + (i >> 1);
			rows.innerHTML = html + spacer(200 - last);
		}
		addEventListener("scroll", () => setTimeout(draw, 50), true); draw(); area.scrollTop = 900</script>`
	for _, start := range []string{
		`<div id="area" style="height:500px;overflow:auto">`,
		`<script>const area = document.scrollingElement</script><h1>Title</h1><div>`,
	} {
		w.Visit(`<style>* { overflow-anchor: none }</style>` + start + draw)
		table := w.OK("chrome_read_table", args{})
		check.Equal(t, "rows", table.Num("totalRows"), 200)
		check.Equal(t, "note", table.Str("note"), "")
		var got, want []any
		for i := range table.List("rows") {
			got = append(got, table.Get(fmt.Sprintf("rows.%d.0", i)))
			want = append(want, fmt.Sprint(i/2))
		}
		check.Equal(t, "texts", fmt.Sprint(got), fmt.Sprint(want))
		check.Contains(t, w.Script(`return area.scrollTop`), "900")
	}
}
