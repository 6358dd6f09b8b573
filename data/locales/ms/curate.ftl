command-sunting = Tambah atau sunting motif dan gambarnya
command-riwayat = Lihat dan batalkan perubahan

## Changes

decision-approve = Catatan no. { $number } diluluskan sebagai <b>{ $motif }</b>.
decision-approve-plain = Catatan no. { $number } diluluskan tanpa motif.
decision-approve-many = { $detail } catatan diluluskan serentak.
decision-relabel = Catatan no. { $number } ditukar motifnya dan diluluskan sebagai <b>{ $motif }</b>.
decision-reject = Catatan no. { $number } ditolak.
decision-correct = Catatan no. { $number } dibetulkan.
decision-import = <b>{ $motif }</b> diimport.
decision-add = Motif <b>{ $motif }</b> ditambah.
decision-edit = Butiran <b>{ $motif }</b> diubah.
decision-meaning = Makna <b>{ $motif }</b> diubah.
decision-impressions = Nilai <b>{ $motif }</b> diubah.
decision-sources = Sumber <b>{ $motif }</b> diubah.
decision-confirm = Makna dan nilai <b>{ $motif }</b> disahkan.
decision-rename = <b>{ $motif }</b> dinamakan semula sebagai <b>{ $detail }</b>.
decision-merge = <b>{ $motif }</b> digabungkan ke dalam <b>{ $detail }</b>.
decision-delete = Motif <b>{ $motif }</b> dipadam.
decision-card = Gambar kad <b>{ $motif }</b> dipilih.
decision-photo-move = { $detail } foto dipindahkan ke <b>{ $motif }</b>.
decision-photo-hide = { $detail } foto disembunyikan.
decision-photo-show = { $detail } foto tidak lagi disembunyikan.
decision-photo-remove = { $detail } foto dikeluarkan daripada katalog.
decision-photo-back = { $detail } foto dimasukkan semula.
decision-photo-erase = { $detail } foto dipadam selama-lamanya.
decision-knowledge-accepted = Maklum balas penenun tentang <b>{ $motif }</b> diterima.
decision-knowledge-rejected = Maklum balas penenun tentang <b>{ $motif }</b> ditolak.
effect-added = { $what } yang ditambah: { $count }
effect-updated = { $what } yang berubah: { $count }
effect-refusals-added = Foto yang dikenakan larangan papar: { $count }
effect-refusals-updated = Foto yang larangannya ditarik balik: { $count }
effect-cell = { $field }: <s>{ $before }</s> → { $after }
rows-motifs = Motif
rows-records = Catatan
rows-pictures = Foto import
rows-record_photos = Foto catatan
rows-local_knowledge = Maklum balas penenun
rows-impressions = Nilai
field = { $name }: { $value }
field-name = Nama
field-aliases = Nama lain
field-region = Daerah
field-meaning_id = Makna (Indonesia)
field-meaning_ms = Makna (Melayu)
field-meaning_en = Makna (Inggeris)
field-impressions = Nilai
field-sources = Sumber
field-motif = Motif
field-motifs = Motif
field-weaver = Penenun
field-place_name = Tempat
field-place = Koordinat
field-note = Nota
field-reason = Sebab
field-fields = Ruangan lain

## History

history = <b>Perubahan katalog</b>, yang terbaharu di atas. Tekan nombornya untuk melihat atau membatalkannya.
history-entry = #{ $id } { $what } ({ $when }, { $who })
history-undone-entry = #{ $id } <s>{ $what }</s> ({ $when }, { $who }; dibatalkan)
history-you = anda
history-operator = pengendali
history-forgotten = seorang kurator
history-none = Belum ada perubahan.
history-ask = Jika dibatalkan, semua ini kembali seperti asal, dan apa yang ditambahnya dipadam.
history-records = Catatan yang terlibat: no. { $numbers }
history-undone = Dibatalkan: <s>{ $what }</s>
history-kept = Motif yang dikekalkan, kerana sudah digunakan atau disunting selepas itu: { $names }.
history-still-hidden = Foto yang tetap tersembunyi, kerana larangannya tidak turut terbatal: { $count }.
history-gone = Perubahan itu sudah dibatalkan atau tiada lagi.
history-button-undo = Batalkan
history-button-record = No. { $number }
history-button-undo-last = ↩ Batalkan yang tadi
history-button-review = Semak lagi no. { $number }

## Motifs

edit-ask-name = Taip nama motif yang hendak disunting atau ditambah.
edit-unknown = Belum ada motif bernama “{ $name }”. Pilih di bawah, atau taip nama lain.
edit-no-such-motif = Tiada motif bernama “{ $name }”. Taip nama lain, atau tambah dahulu melalui /sunting.
edit-choose = Motif yang mana satu?
edit-language-id = Indonesia
edit-language-ms = Melayu
edit-language-en = Inggeris
edit-to-check = ⚠️ Perlu disemak: makna dalam bahasa lain sudah diubah.
edit-sources-dropped = Makna ini kini tiada sumber. Tambah melalui butang “Sumber”.
edit-confirmed = ✅ Sudah disemak kurator.
edit-unconfirmed = Belum disahkan oleh kurator.
edit-changed = Butiran motif ini baru sahaja berubah. Sila baca semula.
edit-merged = Motif itu sudah digabungkan ke dalam { $heir }, jadi tiada apa yang diubah. Buka semula melalui /sunting.
edit-ask-meaning = Taip makna <b>{ $motif }</b> dalam bahasa { $language }. Bahasa lain tetap disimpan dan ditanda untuk disemak. Sumber lamanya digugurkan jika isinya jauh berbeza.
edit-ask-translation =
    Taip terjemahan makna <b>{ $motif }</b> dalam bahasa { $language }:

    { $other }
edit-ask-check =
    Makna <b>{ $motif }</b> sudah diubah menjadi: { $other }

    Taip terjemahan baharu dalam bahasa { $language }, atau tekan “Masih sesuai”.
edit-fact-impressions =
    Taip semua nilai <b>{ $motif }</b>, dipisahkan koma. Nilai baharu didahului tanda +, contohnya <i>Kerukunan, +Gotong Royong</i>.

    Yang sedia ada: { $known }
edit-fact-sources = Dari manakah makna <b>{ $motif }</b> ini? Taip pautan, tajuk buku atau orang yang bersetuju dinamakan, satu setiap baris. Sumber sedia ada tetap disimpan.
edit-fact-name = Taip nama baharu bagi <b>{ $motif }</b>. Nama lamanya masih boleh dicari.
edit-fact-aliases = Taip semua nama lain <b>{ $motif }</b>, dipisahkan koma.
edit-fact-region = Taip daerah asal <b>{ $motif }</b>.
edit-ask-merge = <b>{ $motif }</b> hendak digabungkan ke dalam motif apa? Taip nama motif yang dikekalkan.
edit-preview-merge = Gabungkan <b>{ $motif }</b> ke dalam <b>{ $heir }</b>? Nama, foto, catatan dan maklum balas penenunnya turut berpindah, tetapi ilustrasinya tidak. Maknanya hanya digunakan jika { $heir } belum ada makna. Ini boleh dibatalkan dalam /riwayat.
edit-preview-delete = Padam <b>{ $motif }</b>? Foto importnya turut keluar daripada katalog. Catatannya tidak dipadam, tetapi kembali menunggu untuk diberi motif. Ini boleh dibatalkan dalam /riwayat.
edit-button-add = + Motif baharu “{ $name }”
edit-button-meaning = Ubah makna ({ $language })
edit-button-translation = Terjemah ke bahasa { $language }
edit-button-check = ⚠️ Semak makna ({ $language })
edit-button-still = Masih sesuai
edit-button-impressions = Ubah nilai
edit-button-sources = Sumber
edit-button-pictures = 🖼 Gambar ({ $count })
edit-button-more = Lain-lain…
edit-button-name = Tukar nama
edit-button-aliases = Nama lain
edit-button-region = Daerah
edit-button-merge = Gabungkan
edit-button-card = Lihat kadnya
edit-button-delete = 🗑 Padam motif
edit-button-yes-merge = Ya, gabungkan
edit-button-yes-delete = Ya, padam
edit-button-confirm = ✅ Makna dan nilai sudah betul

## Pictures

gallery-none = Belum ada gambarnya.
gallery-choose = Tekan nombor foto untuk mengurusnya, atau untuk tahu siapa yang boleh melihatnya.
gallery-drawn = ⭐ menjadikan ilustrasi itu gambar kad.
gallery-first = No. { $number } ialah gambar kad.
gallery-unseen = Hanya dilihat oleh kurator: no. { $number }.
gallery-of-record = Daripada catatan no. { $number }.
gallery-of-change = Foto yang terlibat dalam perubahan #{ $number }.
gallery-imported = Foto hasil import.
gallery-is-leads = Ini gambar kad motifnya.
gallery-ask-motif = Foto ini hendak dipindahkan ke motif apa? Taip namanya.
gallery-button-move = Pindahkan
gallery-button-hide = Sembunyikan
gallery-button-show = Paparkan
gallery-button-off-web = Larang di web
gallery-button-on-web = Tarik larangan web
gallery-button-remove = Keluarkan
gallery-button-back = Masukkan semula
gallery-button-card = ⭐ Gambar kad
gallery-button-motif = Motifnya
gallery-button-record = Catatannya

## Why a change is refused

refused-bad-name = Nama motif mesti mengandungi huruf, paling panjang { $subject }.
refused-name-taken = Nama itu sudah digunakan oleh { $subject }. Taip nama lain, atau gabungkan kedua-duanya.
refused-same-motif = Motif tidak boleh digabungkan dengan dirinya sendiri.
refused-motif-gone = Motif { $subject } sudah tiada.
refused-photo-gone = Foto itu tiada, atau sudah dipadam.
refused-record-gone = Catatan itu tiada, atau sudah dipadam.
refused-not-shown = Gambar kad mestilah yang boleh dilihat semua orang.
refused-too-long = Terlalu panjang: paling banyak { $subject } aksara.
refused-too-many = Terlalu banyak: paling banyak { $subject }.
refused-unknown-impression = Nilai “{ $subject }” belum ada. Semak ejaannya, atau dahulukan tanda + jika memang baharu, kemudian taip semuanya semula.
refused-overtaken = Belum boleh dibatalkan, kerana perubahan #{ $subject } bergantung padanya. Batalkan itu dahulu.
refused-superseded = Tidak boleh dibatalkan lagi, kerana apa yang diubahnya sudah dibetulkan oleh penghantarnya atau sudah dipadam.
refused-in-use = Motif itu sudah ada foto atau butiran. Batalkan itu dahulu, atau padam motifnya.
refused-change-gone = Tiada perubahan #{ $subject }.
decision-parts-name = { $detail } bahagian dinamakan <b>{ $motif }</b>.
decision-parts-out = { $detail } bahagian dinyatakan bukan motif.
edit-no-photo = 📷 Motif ini belum ada foto, jadi saya belum dapat mengenalinya. Hantar foto dekatnya dengan kapsyen <code>/catat { $motif }</code>, kemudian luluskan di /tinjau. Tiga kain yang berlainan cukup sebagai permulaan. Boleh juga dengan menamakan bahagian pada foto yang sedia ada.
gallery-waiting = Belum dipelajari, kerana bahagiannya belum dinamakan: no. { $number }.
gallery-is-part = Bahagian yang bergaris tepi. Memindah atau mengeluarkan hanya melibatkan bahagian ini; menyembunyikan melibatkan seluruh foto.
refused-no-part = Belum ada bahagian foto itu yang dinamakan dengan motifnya. Namakan bahagiannya dahulu.
