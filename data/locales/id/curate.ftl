command-sunting = Tambah atau sunting motif dan gambarnya
command-riwayat = Lihat dan batalkan perubahan

## Changes

decision-approve = Catatan no. { $number } disetujui sebagai <b>{ $motif }</b>.
decision-approve-plain = Catatan no. { $number } disetujui tanpa motif.
decision-approve-many = { $detail } catatan disetujui sekaligus.
decision-relabel = Catatan no. { $number } diganti motifnya dan disetujui sebagai <b>{ $motif }</b>.
decision-reject = Catatan no. { $number } ditolak.
decision-correct = Catatan no. { $number } diperbaiki.
decision-import = <b>{ $motif }</b> diimpor.
decision-add = Motif <b>{ $motif }</b> ditambahkan.
decision-edit = Keterangan <b>{ $motif }</b> diubah.
decision-meaning = Makna <b>{ $motif }</b> diubah.
decision-impressions = Nilai <b>{ $motif }</b> diubah.
decision-sources = Sumber <b>{ $motif }</b> diubah.
decision-confirm = Makna dan nilai <b>{ $motif }</b> dinyatakan benar.
decision-rename = <b>{ $motif }</b> berganti nama menjadi <b>{ $detail }</b>.
decision-merge = <b>{ $motif }</b> digabungkan ke <b>{ $detail }</b>.
decision-delete = Motif <b>{ $motif }</b> dihapus.
decision-card = Gambar kartu <b>{ $motif }</b> dipilih.
decision-photo-move = { $detail } foto dipindahkan ke <b>{ $motif }</b>.
decision-photo-hide = { $detail } foto disembunyikan.
decision-photo-show = { $detail } foto tidak lagi disembunyikan.
decision-photo-remove = { $detail } foto dikeluarkan dari katalog.
decision-photo-back = { $detail } foto dimasukkan lagi.
decision-photo-erase = { $detail } foto dihapus untuk selamanya.
decision-knowledge-accepted = Masukan penenun tentang <b>{ $motif }</b> diterima.
decision-knowledge-rejected = Masukan penenun tentang <b>{ $motif }</b> ditolak.
effect-added = { $what } yang ditambahkan: { $count }
effect-updated = { $what } yang berubah: { $count }
effect-refusals-added = Foto yang diberi larangan tampil: { $count }
effect-refusals-updated = Foto yang larangannya dicabut: { $count }
effect-cell = { $field }: <s>{ $before }</s> → { $after }
rows-motifs = Motif
rows-records = Catatan
rows-pictures = Foto impor
rows-record_photos = Foto catatan
rows-local_knowledge = Masukan penenun
rows-impressions = Nilai
field = { $name }: { $value }
field-name = Nama
field-aliases = Nama lain
field-region = Daerah
field-meaning_id = Makna (Indonesia)
field-meaning_ms = Makna (Melayu)
field-meaning_en = Makna (Inggris)
field-impressions = Nilai
field-sources = Sumber
field-motif = Motif
field-motifs = Motif
field-weaver = Penenun
field-place_name = Tempat
field-place = Koordinat
field-note = Keterangan
field-reason = Alasan
field-fields = Kolom lain

## History

history = <b>Perubahan katalog</b>, yang terbaru di atas. Tekan nomornya untuk melihat atau membatalkannya.
history-entry = #{ $id } { $what } ({ $when }, { $who })
history-undone-entry = #{ $id } <s>{ $what }</s> ({ $when }, { $who }; dibatalkan)
history-you = Anda
history-operator = pengelola
history-forgotten = seorang kurator
history-none = Belum ada perubahan.
history-ask = Bila dibatalkan, semua ini kembali seperti semula, dan yang ditambahkannya dihapus.
history-records = Catatan yang terkena: no. { $numbers }
history-undone = Dibatalkan: <s>{ $what }</s>
history-kept = Motif yang tetap ada, karena sudah dipakai atau disunting sesudahnya: { $names }.
history-still-hidden = Foto yang tetap tersembunyi, karena larangannya tidak ikut batal: { $count }.
history-gone = Perubahan itu sudah dibatalkan atau tidak ada lagi.
history-button-undo = Batalkan
history-button-record = No. { $number }
history-button-undo-last = ↩ Batalkan yang tadi
history-button-review = Tinjau lagi no. { $number }

## Motifs

edit-ask-name = Ketik nama motif yang mau disunting atau ditambahkan.
edit-unknown = Belum ada motif bernama “{ $name }”. Pilih di bawah, atau ketik nama lain.
edit-no-such-motif = Tidak ada motif bernama “{ $name }”. Ketik nama lain, atau tambahkan dulu lewat /sunting.
edit-choose = Motif yang mana?
edit-language-id = Indonesia
edit-language-ms = Melayu
edit-language-en = Inggris
edit-to-check = ⚠️ Perlu diperiksa: makna dalam bahasa lain sudah diubah.
edit-sources-dropped = Makna ini sekarang tanpa sumber. Tambahkan lewat tombol “Sumber”.
edit-confirmed = ✅ Sudah diperiksa kurator.
edit-unconfirmed = Belum dinyatakan benar oleh kurator.
edit-changed = Keterangan motif ini baru saja berubah. Mohon baca lagi.
edit-merged = Motif itu sudah digabungkan ke { $heir }, jadi tidak ada yang diubah. Buka lagi lewat /sunting.
edit-ask-meaning = Ketik makna <b>{ $motif }</b> dalam bahasa { $language }. Bahasa lainnya tetap disimpan dan ditandai untuk diperiksa. Sumber lamanya dilepas bila isinya jauh berbeda.
edit-ask-translation =
    Ketik terjemahan makna <b>{ $motif }</b> dalam bahasa { $language }:

    { $other }
edit-ask-check =
    Makna <b>{ $motif }</b> sudah diubah menjadi: { $other }

    Ketik terjemahan yang baru dalam bahasa { $language }, atau tekan “Masih sesuai”.
edit-fact-impressions =
    Ketik semua nilai <b>{ $motif }</b>, dipisah koma. Nilai baru diawali tanda +, misalnya <i>Kerukunan, +Gotong Royong</i>.

    Yang sudah ada: { $known }
edit-fact-sources = Dari mana makna <b>{ $motif }</b> ini? Ketik tautan, judul buku, atau narasumber yang bersedia disebut, satu per baris. Sumber yang sudah ada tetap disimpan.
edit-fact-name = Ketik nama baru untuk <b>{ $motif }</b>. Nama lamanya tetap bisa dicari.
edit-fact-aliases = Ketik semua nama lain <b>{ $motif }</b>, dipisah koma.
edit-fact-region = Ketik daerah asal <b>{ $motif }</b>.
edit-ask-merge = <b>{ $motif }</b> mau digabungkan ke motif apa? Ketik nama motif yang dipertahankan.
edit-preview-merge = Gabungkan <b>{ $motif }</b> ke <b>{ $heir }</b>? Nama, foto, catatan, dan masukan penenunnya ikut pindah, ilustrasinya tidak. Maknanya hanya dipakai bila { $heir } belum punya. Ini bisa dibatalkan di /riwayat.
edit-preview-delete = Hapus <b>{ $motif }</b>? Foto impornya ikut keluar dari katalog. Catatannya tidak dihapus, tetapi kembali menunggu diberi motif. Ini bisa dibatalkan di /riwayat.
edit-button-add = + Motif baru “{ $name }”
edit-button-meaning = Ubah makna ({ $language })
edit-button-translation = Terjemahkan ke bahasa { $language }
edit-button-check = ⚠️ Periksa makna ({ $language })
edit-button-still = Masih sesuai
edit-button-impressions = Ubah nilai
edit-button-sources = Sumber
edit-button-pictures = 🖼 Gambar ({ $count })
edit-button-more = Lainnya…
edit-button-name = Ganti nama
edit-button-aliases = Nama lain
edit-button-region = Daerah
edit-button-merge = Gabungkan
edit-button-card = Lihat kartunya
edit-button-delete = 🗑 Hapus motif
edit-button-yes-merge = Ya, gabungkan
edit-button-yes-delete = Ya, hapus
edit-button-confirm = ✅ Makna dan nilai sudah benar

## Pictures

gallery-none = Belum ada gambarnya.
gallery-choose = Tekan nomor foto untuk mengaturnya, atau untuk tahu siapa yang bisa melihatnya.
gallery-drawn = ⭐ menjadikan ilustrasi itu gambar kartu.
gallery-first = No. { $number } adalah gambar kartu.
gallery-unseen = Hanya terlihat oleh kurator: no. { $number }.
gallery-of-record = Dari catatan no. { $number }.
gallery-of-change = Foto yang terkena perubahan #{ $number }.
gallery-imported = Foto hasil impor.
gallery-is-leads = Ini gambar kartu motifnya.
gallery-ask-motif = Foto ini mau dipindahkan ke motif apa? Ketik namanya.
gallery-button-move = Pindahkan
gallery-button-hide = Sembunyikan
gallery-button-show = Tampilkan
gallery-button-off-web = Larang di web
gallery-button-on-web = Cabut larangan web
gallery-button-remove = Keluarkan
gallery-button-back = Masukkan lagi
gallery-button-card = ⭐ Gambar kartu
gallery-button-motif = Motifnya
gallery-button-record = Catatannya

## Why a change is refused

refused-bad-name = Nama motif harus memuat huruf, paling panjang { $subject }.
refused-name-taken = Nama itu sudah dipakai { $subject }. Ketik nama lain, atau gabungkan keduanya.
refused-same-motif = Motif tidak bisa digabungkan dengan dirinya sendiri.
refused-motif-gone = Motif { $subject } sudah tidak ada.
refused-photo-gone = Foto itu tidak ada, atau sudah dihapus.
refused-record-gone = Catatan itu tidak ada, atau sudah dihapus.
refused-not-shown = Gambar kartu harus yang boleh dilihat semua orang.
refused-too-long = Terlalu panjang: paling banyak { $subject } huruf.
refused-too-many = Terlalu banyak: paling banyak { $subject }.
refused-unknown-impression = Nilai “{ $subject }” belum ada. Periksa ejaannya, atau awali dengan tanda + bila memang baru, lalu ketik semuanya lagi.
refused-overtaken = Belum bisa dibatalkan, karena perubahan #{ $subject } melanjutkannya. Batalkan itu dulu.
refused-superseded = Tidak bisa dibatalkan lagi, karena yang diubahnya sudah diperbaiki pengirimnya atau sudah dihapus.
refused-in-use = Motif itu sudah punya foto atau keterangan. Batalkan itu dulu, atau hapus motifnya.
refused-change-gone = Perubahan #{ $subject } tidak ada.
decision-parts-name = { $detail } bagian dinamai <b>{ $motif }</b>.
decision-parts-out = { $detail } bagian dinyatakan bukan motif.
edit-no-photo = 📷 Motif ini belum punya foto, jadi saya belum bisa mengenalinya. Kirim foto dekatnya dengan keterangan <code>/catat { $motif }</code>, lalu setujui di /tinjau. Tiga kain yang berbeda sudah cukup untuk mulai. Bisa juga dengan menamai bagian dari foto yang sudah ada.
gallery-waiting = Belum dipelajari, karena bagiannya belum dinamai: no. { $number }.
gallery-is-part = Bagian yang bergaris tepi. Pindahkan dan Keluarkan hanya mengenai bagian ini; Sembunyikan mengenai seluruh foto.
refused-no-part = Belum ada bagian foto itu yang dinamai dengan motifnya. Namai bagiannya dulu.
