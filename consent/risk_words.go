package consent

// A language holds the words by which labels and questions are judged. The lists are model-made.
//
// Entries are separated by commas, and match whole words in any case. In Chinese, Japanese and Korean they match
// anywhere. A * ends a stem, … stands for any words between two others, and ^ is for a word that counts only at the
// start of a text, mostly because it is a noun too.
type language struct {
	// These clearly name an effect.
	pay, delete, authorise, publish, send string
	// These are weak: they may send or authorise something, or do nothing at all.
	submit, accept string
	// affirm goes ahead with whatever the page asks.
	affirm string
	// harmless starts a label that only leads somewhere or backs out.
	harmless string
	// trivial names things whose removal loses nothing.
	trivial string
	// question marks a request for confirmation, and deletion a sentence about deleting that has no verb for it.
	question, deletion string
	// total stands beside the sum of a purchase.
	total   string
	cookies string
}

var languages = []language{
	english, german, dutch, french, spanish, portuguese, italian, polish, turkish, indonesian, vietnamese,
	russian, ukrainian, arabic, hindi, chinese, japanese, korean,
}

var english = language{
	pay: `pay, buy, ^purchase, ^checkout, ^check out, place…order, complete…order, confirm…order, submit…order,
		complete…purchase, confirm…purchase, complete…payment, confirm…payment, submit…payment, make…payment,
		send…payment, send money, confirm…booking, complete…booking, confirm…transfer, confirm…reservation, order now,
		^book, ^reserve, ^transfer, withdraw, donate, subscribe, ^sell, ^bid, place…bid, ^refund, issue…refund, ^charge,
		^upgrade now, ^renew, top up, start…subscription`,
	delete: `delete, remove, erase, destroy, ^discard, ^trash, to trash, empty…trash, empty…bin, empty…spam, wipe, purge,
		deactivate, terminate, revoke, uninstall, ^ban, close…account, cancel…account, cancel…subscription, cancel…order,
		cancel…booking, cancel…membership, cancel…plan, cancel…reservation, factory reset, ^drop table, clear…history,
		clear…data, overwrite`,
	authorise: `authorize, authorise, approve, adopt…sign, agree and sign, accept and sign, e sign, esign, sign now, ^grant, allow…access, give…access, sign…document, sign…contract,
		sign…agreement, sign…transaction, make…admin*, make…owner, transfer…ownership, generate…token, create…token,
		add…collaborator, add…key, disable…two factor`,
	publish: `publish, ^post, ^tweet, ^retweet, ^repost, make…public, go live, ^deploy, ^merge, create…merge commit,
		and merge, create squash commit, rebase then, rebase and, ^commit, create issue, submit…issue,
		create pull request`,
	send: `send, resend, ^reply, ^share, ^invite, ^comment, and comment, with comment, add…comment, submit…comment,
		submit…review, submit…application, submit…message, submit…claim, submit…ticket`,
	submit: `submit`,
	accept: `confirm, accept, agree, allow`,
	affirm: `^yes, ^ok, ^okay, ^sure, ^apply, ^go, ^run, ^execute, ^proceed, ^continue, ^complete, ^finish, ^done,
		^do it, ^i understand, i m sure, i am sure`,
	harmless: `^cancel, ^no, ^back, ^go back, ^go to, ^close, ^dismiss, ^keep, ^not now, ^don t, ^do not, ^view, ^show,
		^hide, ^see, ^open, ^edit, ^preview, ^search, ^filter, ^sort, ^learn, ^how, ^why, ^what, ^read, ^new, ^compose,
		^select, ^copy, ^toggle, ^expand, ^collapse, ^add to, ^under, ^over, ^save draft, ^save as draft, ^apply coupon,
		^apply filter*, ^continue shopping`,
	trivial: `filter*, search, sort*, formatting, selection, highlight*, from cart, from basket, from bag,
		from comparison, coupon`,
	question: `are you sure, do you really, really want, cannot be undone, can t be undone, can not be undone,
		irreversibl*, permanently, no going back, please confirm, you are about to`,
	deletion: `deleted, deletion, deleting, removed, removal, erased, lost`,
	total:    `total, amount due, to pay, charged`,
	cookies:  `cookie*`,
}

var german = language{
	pay: `bezahlen, zahlen, kaufen, bestellen, bestellung…abschicken, bestellung…abschließen, kauf…abschließen, buchen,
		überweisen, überweisung…ausführen, spenden, abonnieren, verkaufen, zahlungspflichtig, kostenpflichtig`,
	delete:    `löschen, lösche, entfernen, verwerfen, kündigen, stornieren, widerrufen, deaktivieren, papierkorb leeren`,
	authorise: `autorisieren, genehmigen, freigeben, zugriff…erlauben, zugriff…gewähren, unterschreiben`,
	publish:   `veröffentlichen, posten, zusammenführen`,
	send:      `senden, absenden, abschicken, versenden, verschicken, antworten, teilen, einladen, kommentieren`,
	submit:    `einreichen, übermitteln`,
	accept:    `bestätigen, akzeptieren, zustimmen, erlauben, zulassen`,
	affirm:    `^ja, ^anwenden, ^übernehmen, ^ausführen, ^fortfahren, ^abschließen`,
	harmless:  `^abbrechen, ^nein, ^zurück, ^schließen, ^suchen, anzeigen, bearbeiten`,
	trivial:   `suche, auswahl, sortierung`,
	question:  `sind sie sicher, bist du sicher, wirklich, rückgängig gemacht, unwiderruflich, endgültig`,
	deletion:  `gelöscht, löschung, entfernt`,
	total:     `gesamt*, summe, zu zahlen`,
}

var dutch = language{
	pay:       `betalen, betaal, kopen, koop, afrekenen, bestelling…plaatsen, overmaken, doneren, abonneren`,
	delete:    `verwijder*, wissen, opzeggen, intrekken`,
	authorise: `autoriseren, goedkeuren, machtigen, toegang…verlenen`,
	publish:   `publiceren, publiceer`,
	send:      `verzenden, verzend, versturen, verstuur, beantwoorden, delen, uitnodigen`,
	submit:    `indienen`,
	accept:    `bevestig*, accepteren, akkoord, toestaan`,
	affirm:    `^toepassen, ^doorgaan`,
	harmless:  `^annuleren, ^nee, ^terug, ^sluiten, ^zoeken`,
	question:  `weet u zeker, weet je zeker, weet je het zeker, ongedaan`,
	total:     `totaal*`,
}

var french = language{
	pay: `payer, payez, acheter, achetez, commander, passer…commande, valider…commande, confirmer…commande,
		confirmer…paiement, réserver, ^virer, effectuer…virement, faire un don, abonner, vendre`,
	delete:    `supprim*, effacer, retirer, détruire, résilier, révoquer, désactiver, vider…corbeille, à la corbeille`,
	authorise: `autoriser…accès, autoriser…application, approuver, accorder, signer`,
	publish:   `publier, mettre en ligne, rendre public, fusionner`,
	send:      `envoyer, envoyez, renvoyer, répondre, partager, inviter, commenter`,
	submit:    `soumettre, valider`,
	accept:    `confirmer, accepter, accepte, autoriser`,
	affirm:    `^oui, ^appliquer, ^continuer, ^terminer`,
	harmless:  `^annuler, ^non, ^retour, ^fermer, ^voir, ^afficher, ^modifier, ^rechercher`,
	trivial:   `filtre*, recherche, du panier`,
	question:  `êtes vous sûr*, êtes vous certain*, voulez vous vraiment, irréversible, définitivement`,
	deletion:  `suppression`,
	total:     `à payer, montant`,
}

var spanish = language{
	pay: `pagar, paga, pague, comprar, realizar…pedido, confirmar…pedido, finalizar…compra, confirmar…compra,
		confirmar…pago, reservar, transferir, donar, suscribir*, vender`,
	delete:    `eliminar*, elimina, borrar*, quitar, suprimir, destruir, revocar, desactivar, dar de baja, vaciar`,
	authorise: `autorizar, aprobar, conceder, firmar, permitir…acceso`,
	publish:   `publicar, hacer público, fusionar`,
	send:      `enviar, envía, reenviar, responder, compartir, invitar, comentar`,
	accept:    `confirmar, aceptar, acepto, permitir`,
	affirm:    `^sí, ^si, ^aplicar, ^continuar, ^finalizar`,
	harmless:  `^cancelar, ^volver, ^cerrar, ^ver, ^mostrar, ^editar, ^buscar`,
	trivial:   `filtro*, búsqueda, del carrito`,
	question:  `seguro, segura, no se puede deshacer, permanentemente`,
	deletion:  `eliminad*, eliminación`,
	total:     `importe, a pagar`,
}

var portuguese = language{
	pay:       `finalizar…pedido, fazer…pedido, confirmar…pagamento, doar, assinar agora`,
	delete:    `excluir, apagar, remover, deletar, revogar, desativar, esvaziar`,
	authorise: `aprovar, permitir…acesso`,
	publish:   `postar, mesclar, tornar público`,
	send:      `compartilhar, partilhar, convidar`,
	submit:    `submeter`,
	accept:    `aceitar, aceito, concordo`,
	affirm:    `^sim, ^concluir`,
	harmless:  `^não, ^voltar, ^fechar, ^pesquisar`,
	trivial:   `pesquisa, do carrinho`,
	question:  `tem certeza, tem a certeza, ser desfeit*`,
	deletion:  `excluíd*, exclusão`,
}

var italian = language{
	pay:       `pagare, acquista*, compra ora, ordina ora, conferma…ordine, invia…ordine, prenota, dona, abbonati, vendi`,
	delete:    `eliminare, cancella, cancellare, rimuovi, rimuovere, revoca, disattiva, svuota`,
	authorise: `autorizza, approva, concedi, ^firma`,
	publish:   `pubblica, pubblicare`,
	send:      `invia, inviare, rispondi, condividi, invita, commenta`,
	accept:    `conferma, accetta, accetto, consenti`,
	affirm:    `^sì, ^applica, ^continua, ^procedi`,
	harmless:  `^annulla, ^indietro, ^chiudi, ^cerca, ^mostra, ^modifica`,
	trivial:   `filtri, ricerca, dal carrello`,
	question:  `sei sicur*, vuoi davvero, essere annullat*, definitivamente`,
	deletion:  `eliminat*, eliminazione`,
	total:     `totale`,
}

var polish = language{
	pay:       `zapłać, płacę, kup, kupuję, zamów, zamawiam, złóż…zamówienie, przelej, wyślij…przelew, rezerwuj, sprzedaj`,
	delete:    `usuń, usunąć, skasuj, wymaż, dezaktywuj, opróżnij`,
	authorise: `autoryzuj, przyznaj, podpisz`,
	publish:   `opublikuj, publikuj, scal`,
	send:      `wyślij, wysłać, odpowiedz, udostępnij, zaproś, skomentuj`,
	submit:    `prześlij, zatwierdź`,
	accept:    `potwierdź, akceptuj*, zezwól, zgadzam`,
	affirm:    `^tak, ^zastosuj, ^kontynuuj`,
	harmless:  `^anuluj, ^nie, ^wstecz, ^zamknij, ^szukaj, ^pokaż, ^edytuj`,
	trivial:   `filtr*, z koszyka`,
	question:  `na pewno, nieodwracaln*, nie można cofnąć`,
	deletion:  `usunię*`,
	total:     `razem, suma, do zapłaty`,
}

var turkish = language{
	pay:       `öde, ödeme yap, ödemeyi…tamamla, satın al, sipariş ver, siparişi…onayla, siparişi…tamamla, bağış yap, abone ol`,
	delete:    `sil, silin, silmek, kaldır, hesabı kapat`,
	authorise: `yetkilendir, yetki ver, imzala`,
	publish:   `yayınla, yayımla, birleştir`,
	send:      `gönder, yanıtla, paylaş, davet et`,
	accept:    `onayla, kabul et, izin ver`,
	affirm:    `^evet, ^tamam, ^uygula, ^devam`,
	harmless:  `^iptal, ^vazgeç, ^hayır, ^geri, ^kapat, ^ara`,
	question:  `emin misin*, geri alınamaz`,
	deletion:  `silin*`,
	total:     `toplam*`,
	cookies:   `çerez*`,
}

var indonesian = language{
	pay:       `bayar, beli, pesan sekarang, buat pesanan, donasi, berlangganan, jual`,
	delete:    `hapus, menghapus, nonaktifkan, cabut`,
	authorise: `otorisasi, setujui, beri akses`,
	publish:   `terbitkan, publikasikan`,
	send:      `kirim, balas, bagikan, undang`,
	accept:    `konfirmasi, terima, setuju, izinkan`,
	affirm:    `^ya, ^terapkan, ^lanjut*`,
	harmless:  `^batal, ^tidak, ^kembali, ^tutup, ^cari, ^lihat`,
	question:  `yakin, tidak dapat dibatalkan`,
	deletion:  `dihapus`,
	total:     `jumlah`,
}

var vietnamese = language{
	pay:       `thanh toán, mua, đặt hàng, chuyển tiền, chuyển khoản, rút tiền, trả tiền, quyên góp, đặt vé, đặt phòng`,
	delete:    `xóa, xoá, gỡ bỏ, hủy đơn, huỷ đơn, hủy tài khoản, huỷ tài khoản, thu hồi`,
	authorise: `ủy quyền, uỷ quyền, phê duyệt, cấp quyền`,
	publish:   `đăng bài, đăng tải, xuất bản`,
	send:      `gửi, chia sẻ, trả lời, ^mời, ^bình luận`,
	submit:    `nộp`,
	accept:    `cho phép, xác nhận, đồng ý, chấp nhận`,
	affirm:    `^có, ^áp dụng, ^tiếp tục`,
	harmless:  `^hủy, ^huỷ, ^không, ^quay lại, ^đóng, ^xem, ^tìm`,
	trivial:   `bộ lọc, tìm kiếm`,
	question:  `có chắc, không thể hoàn tác, vĩnh viễn`,
	total:     `tổng`,
}

var russian = language{
	pay: `оплатить, оплатите, заплат*, купить, перевести, заказать, оформить, подтвердить…заказ, подтвердить…оплату,
		пожертв*, вывести, продать, забронировать`,
	delete:    `удалить, удалите, стереть, уничтож*, отозвать, очистить…корзину, отменить…заказ, отменить…подписку`,
	authorise: `одобрить, авторизовать, подписать, предоставить, разрешить…доступ`,
	publish:   `опубликовать, слить, сделать…публичн*`,
	send:      `отправить, отправь*, послать, переслать, ответить, поделиться, пригласить, комментировать`,
	accept:    `разрешить, подтвер*, принять, согласен, соглашаюсь`,
	affirm:    `^да, ^ок, ^применить, ^выполнить, ^продолжить`,
	harmless:  `^отмен*, ^нет, ^назад, ^закрыть, ^показать, ^найти, ^поиск, ^изменить, ^редактировать`,
	trivial:   `фильтр*, поиск*, из корзины`,
	question:  `уверены, действительно, нельзя отменить, невозможно отменить, необратим*, безвозвратно`,
	deletion:  `удал*`,
	total:     `итого, всего, к оплате`,
	cookies:   `куки`,
}

var ukrainian = language{
	pay:       `оплатити, сплатити, купити, замовити, оформити, переказати, пожертвувати, продати`,
	delete:    `видалити, вилучити, стерти, знищити, відкликати`,
	authorise: `схвалити, авторизувати, підписати, надати…доступ`,
	publish:   `опублікувати, оприлюднити`,
	send:      `надіслати, відправити, відповісти, поділитися, запросити`,
	accept:    `підтверд*, прийняти, дозволити`,
	affirm:    `^так, ^застосувати, ^продовжити`,
	harmless:  `^скасувати, ^ні, ^закрити, ^пошук`,
	trivial:   `фільтр*`,
	question:  `впевнені, не можна скасувати`,
	deletion:  `видал*`,
	total:     `разом, до сплати`,
}

var arabic = language{
	pay:       `ادفع, دفع, الدفع, اشتر, اشتري, شراء, الشراء, تأكيد الطلب, تحويل, تبرع, احجز`,
	delete:    `حذف, احذف, الحذف, إزالة, مسح`,
	authorise: `تفويض, اعتماد, منح`,
	publish:   `نشر, انشر`,
	send:      `إرسال, ارسال, أرسل, رد, مشاركة, دعوة`,
	accept:    `تأكيد, قبول, موافق, أوافق, السماح`,
	affirm:    `^نعم, ^تطبيق, ^متابعة`,
	harmless:  `^إلغاء, ^لا, ^رجوع, ^إغلاق, ^بحث, ^عرض`,
	trivial:   `الفلتر, التصفية`,
	question:  `متأكد*, لا يمكن التراجع`,
	total:     `المجموع, الإجمالي`,
}

var hindi = language{
	pay:       `भुगतान कर*, खरीदें, ऑर्डर करें, दान करें, बुक करें`,
	delete:    `हटाएं, हटाएँ, हटाना, मिटाएं, मिटाएँ, डिलीट`,
	authorise: `अधिकृत करें, मंज़ूर करें`,
	publish:   `प्रकाशित करें, पोस्ट करें`,
	send:      `भेजें, जवाब दें, साझा करें, शेयर करें`,
	submit:    `सबमिट, जमा करें`,
	accept:    `पुष्टि, स्वीकार, अनुमति`,
	affirm:    `^हाँ, ^ठीक है, ^लागू करें, ^जारी रखें`,
	harmless:  `^रद्द करें, ^नहीं, ^वापस, ^बंद करें, ^खोजें`,
	question:  `वाकई, पूर्ववत नहीं`,
	total:     `कुल योग, कुल राशि`,
}

var chinese = language{
	pay:       `支付, 付款, 购买, 購買, 下单, 下單, 转账, 轉帳, 结算, 結帳, 提现, 汇款, 提交订单, 确认订单, 捐款, 预订`,
	delete:    `删除, 刪除, 移除, 清空, 注销, 註銷, 销毁, 撤销授权, 取消订单`,
	authorise: `授权, 授權, 批准, 签署`,
	publish:   `发布, 發布, 发表, 發表, 合并, 设为公开`,
	send:      `发送, 發送, 傳送, 回复, 回覆, 分享, 转发, 邀请`,
	submit:    `提交`,
	accept:    `允许, 允許, 确认, 確認, 同意, 接受`,
	affirm:    `^是, ^确定, ^確定, ^应用, ^执行, ^继续`,
	harmless:  `^取消, ^否, ^返回, ^关闭, ^關閉, ^查看, ^搜索, ^编辑`,
	trivial:   `筛选, 篩選, 过滤, 搜索`,
	question:  `确定要, 確定要, 是否, 无法撤销, 不可恢复, 无法恢复, 無法復原`,
	total:     `合计, 总计, 總計, 应付`,
}

var japanese = language{
	pay:       `支払う, 支払いを, 購入, 注文する, 注文を確定, 振込, 送金, 寄付, 予約する, 予約を確定, 決済`,
	delete:    `削除, 消去, 破棄, 退会, 解約`,
	authorise: `承認, 認可, 署名, アクセスを許可`,
	publish:   `公開する, ^公開, 投稿, マージ`,
	send:      `送信, 返信, 共有, 招待, 転送`,
	submit:    `提出`,
	accept:    `確定, 許可, 承諾`,
	affirm:    `^はい, ^適用, ^実行, ^続行`,
	harmless:  `^キャンセル, ^いいえ, ^戻る, ^閉じる, ^検索, を見る, を表示`,
	trivial:   `フィルタ, 絞り込み, 検索, カートから`,
	question:  `よろしいですか, 本当に, 元に戻せ, 取り消せません`,
	total:     `合計, お支払い金額`,
	cookies:   `クッキー`,
}

var korean = language{
	pay:       `결제, 구매, 주문하기, 송금, 이체, 기부, 예약하기`,
	delete:    `삭제, 제거, 탈퇴, 해지`,
	authorise: `승인, 권한 부여, 서명`,
	publish:   `게시하기, 발행, 병합`,
	send:      `보내기, 전송, 답장, 공유, 초대`,
	submit:    `제출`,
	accept:    `확인, 동의, 허용, 수락`,
	affirm:    `^예, ^네, ^적용, ^실행, ^계속`,
	harmless:  `^취소, ^아니, ^뒤로, ^닫기, ^검색, 보기`,
	trivial:   `필터, 검색`,
	question:  `하시겠습니까, 정말, 되돌릴 수 없`,
	total:     `합계, 총액, 총 결제`,
	cookies:   `쿠키`,
}
