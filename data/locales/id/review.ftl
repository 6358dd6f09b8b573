command-tinjau = Tinjau catatan yang menunggu
command-ekspor = Unduh katalog dan semua catatan

## One record

review-waiting = Ada { $count } catatan yang menunggu ditinjau.
review-welcome = Anda <b>kurator</b>. Catatan yang menunggu: { $count }. Periksa dengan /tinjau.
review-none = Tidak ada catatan yang menunggu. Terima kasih!
review-none-found = Tidak ada catatan yang cocok dengan saringan ini.
review-incomplete = Foto atau suara catatan itu belum semuanya sampai. Coba lagi nanti.
review-no-photo = ⚠️ Catatan ini tidak punya foto, jadi tidak bisa disetujui.
review-from = Dari: { $name }
review-credit = Nama di foto: “{ $credit }”
review-private = 👤 { $count } foto pernah ditolak karena ada wajah atau data pribadi. Foto itu tidak akan ditampilkan, meski catatannya disetujui.
review-unseen = ⚠️ Ada foto yang gagal saya tampilkan di sini.
review-like-records = ⚠️ Fotonya hampir sama dengan foto di catatan no. { $numbers }.
review-like-pictures = ⚠️ Fotonya hampir sama dengan gambar { $names } di katalog.
doubt-not-cloth = ⚠️ Ada foto yang tampaknya bukan kain.
doubt-other-motif = ⚠️ Tampaknya lebih mirip { $motif }.
review-changed = Catatan no. { $number } sudah berubah, jadi pilihan tadi tidak dijalankan. Ini keadaannya sekarang:
review-decided = Catatan ini sudah diputuskan, jadi pilihan tadi tidak dijalankan.
review-ask-motif = Motif apa yang benar untuk catatan no. { $number }? Tekan salah satu untuk <b>menyetujuinya</b> sebagai motif itu, atau ketik nama lain.
review-ask-why-reject = Mengapa catatan no. { $number } ditolak? Pengirimnya akan diberi tahu. Pilih di bawah, atau ketik alasan Anda.
review-ask-why-imported = Mengapa catatan no. { $number } ditolak? Pilih di bawah, atau ketik alasan Anda.
review-ask-why-relabel = Mengapa catatan no. { $number } menjadi <b>{ $motif }</b>? Pengirimnya akan diberi tahu, dan nama darinya tetap tersimpan. Pilih di bawah, atau ketik alasan Anda.
review-told = Alasan: { $reason }
review-kept-private = Fotonya tidak akan ditampilkan, juga bila dikirim lagi.
review-button-start = Tinjau sekarang
review-button-approve = ✅ Setujui
review-button-plain = Setujui tanpa motif
review-button-relabel = Ganti motif
review-button-label = Pilih motif
review-button-reject = ❌ Tolak
review-button-correct = ✏️ Perbaiki
review-button-map = 📍 Peta
review-button-voices = 🎙 Suara
review-button-chart = Lembar pola
review-button-all = Semua yang menunggu
review-button-skip = Lewati ›
review-button-meaning = Isi makna { $motif }

## Reasons: the button, and what the contributor reads

reason-button-unclear = Motifnya tidak jelas
reason-button-not-songket = Bukan kain songket
reason-button-repeat = Sudah pernah dikirim
reason-button-people = Ada wajah atau data pribadi
reason-button-same-motif = Motif sama, beda sebutan
reason-button-other-motif = Bentuknya motif lain
reason-button-none = Tanpa alasan
reason-unclear = Motifnya kurang jelas di foto. Coba foto lebih dekat, di tempat terang.
reason-not-songket = Yang tampak di foto bukan kain songket.
reason-repeat = Kain ini sudah pernah dikirim.
reason-people = Di foto ada wajah atau data pribadi. Coba foto kainnya saja.
reason-same-motif = Motifnya sama; katalog menyebutnya dengan nama ini.
reason-other-motif = Bentuknya lebih sesuai dengan motif ini.

## Sheets of ten, and their filters

queue-title = <b>{ $state }: { $count } catatan</b>
queue-line = <b>{ $number }.</b> { $about }
queue-open-charted = 🧵 Ada polanya: buka untuk melihatnya.
queue-open-private = Buka untuk memeriksanya.
queue-open-restricted = 👤 Sumbernya memberi peringatan, misalnya ada orang di fotonya: buka untuk memeriksanya.
queue-open-unlabelled = ❓ Buka untuk memilih motifnya.
queue-how = Sesudah tiap kain ada bagiannya yang sudah dinamai, dan gambar katalog sebagai pembanding. Merah berarti diragukan, dan 🧩 adalah jumlah bagian tanpa nama. Ketuk nomor untuk membuka satu catatan.
queue-changed = Catatan di daftar itu sudah diputuskan atau berubah, jadi tidak ada yang disetujui.
queue-button-approve = ✅ Setujui { $count } yang tanpa tanda
queue-button-doubted = Setujui { $count }, termasuk yang ⚠️
queue-button-filter = 🔎 Saring
credits-ask = { $name } ingin fotonya diberi nama “{ $credit }”. Bila diterima, tulisan itu tampil bersama fotonya, di bot ini dan di web.
credits-accepted = “{ $credit }” diterima, dan kini tampil bersama fotonya.
credits-rejected = “{ $credit }” ditolak, dan tidak akan ditampilkan.
credits-changed = “{ $credit }” sudah diputuskan atau diganti pengirimnya, jadi tidak ada yang berubah.
filter-ask = Pilih di bawah, atau ketik nama pengirim, motif, atau sebagian nama tempat.
filter-several = Yang mana maksudnya “{ $name }”? Ketik lagi dengan salah satu ini: { $names }.
filter-imported = Hasil impor
filter-state-waiting = Menunggu
filter-state-doubted = Diragukan
filter-state-approved = Disetujui
filter-state-rejected = Ditolak

## Correcting a record

correct-ask = Apa yang mau diperbaiki?
correct-ask-motifs = Ketik semua motif kain ini, dipisah koma, yang utama lebih dulu.
correct-ask-place = Ketik lintang dan bujurnya, misalnya <i>0.7956, 102.0489</i>.
correct-bad-place = Itu bukan lintang dan bujur. Contoh: <i>0.7956, 102.0489</i>. Silakan ketik lagi.
correct-button-photos = 🖼 Foto

## Local knowledge

known-ask-text = Bagaimana <b>{ $motif }</b> dikenal di daerah Anda? Ketik nama, makna, atau pemakaiannya dalam satu pesan.
known-ask-region = Dari daerah mana pengetahuan ini? Ketik kabupaten atau provinsinya saja, misalnya <i>Siak</i>.
known-no-words = Mohon jawab dengan kata-kata.
known-agrees = Penenun dari <b>{ $region }</b>: makna ini benar.
known-differs = Penenun dari <b>{ $region }</b>: “{ $text }”
known-terms = Kurator membacanya dulu. Bila diterima, siapa pun bisa melihatnya di bot ini dan di situs katalognya, dengan daerah Anda dan <b>tanpa nama Anda</b>.
known-sent = Terima kasih! Sudah sampai ke kurator. Anda akan dikabari.
known-already = Anda sudah menyatakan makna ini benar. Terima kasih!
known-withdrawn = Baik, tidak saya simpan.
known-too-many = Sudah ada { $count } masukan Anda yang menunggu kurator. Coba lagi setelah dibaca.
known-gone = Masukan itu sudah tidak ada.
known-news-accepted = Masukan Anda tentang <b>{ $motif }</b> diterima, dan kini tampil di kartunya. Terima kasih!
known-news-rejected = Kurator sudah membaca masukan Anda tentang <b>{ $motif }</b>, tetapi tidak menampilkannya di kartu. Terima kasih sudah berbagi.
known-button-send = Kirim ke kurator
known-button-region = Ganti daerah
known-button-cancel = Batal
known-button-withdraw = Tarik kembali
known-waiting = Ada masukan penenun yang menunggu dibaca.
known-none = Tidak ada lagi yang perlu dibaca.
known-is-waiting = Bila diterima, ini tampil di kartu motif dan di situs katalog.
known-is-accepted = Ini sudah diterima.
known-outdated = ⚠️ Maknanya sudah diubah sejak ia membacanya.
known-button-read = Baca sekarang
known-button-waiting = 💬 Masukan ({ $count })
known-button-shown = 💬 Masukan penenun
known-button-accept = ✅ Terima
known-button-reject = ❌ Tolak
doubt-part = ⚠️ Bagian bernama { $name } lebih mirip { $motif }.
review-unnamed = 🧩 { $count } bagian belum dinamai, jadi belum saya pelajari.
review-new-name = Nama “{ $name }” tetap ada di no. { $number }, tetapi belum ada di katalog. Anda bisa menambahkannya di bawah.
review-button-parts = 🧩 Namai bagian
review-button-name = 🧩 Namai bagian no. { $number }
alike-button-unnamed = 🧩 Bagian tanpa nama ({ $count })
alike-button-doubted = ⚠️ Bagian diragukan ({ $count })
alike-button-look = Lihat sekarang
alike-notice = ⚠️ Ada bagian kain yang baru masuk katalog, tetapi lebih mirip motif lain.
alike-unnamed = <b>Bagian yang terang ini serupa, dan belum dinamai.</b> Motif apakah ini?
alike-new = <b>Dinamai “{ $name }”, yang belum ada di katalog.</b> Baru saya pelajari setelah Anda menambahkan motif itu, atau memilih motif lain.
alike-doubted = ⚠️ Bagian ini dinamai <b>{ $name }</b>, tetapi lebih mirip <b>{ $motif }</b>. Mana yang benar?
alike-how = Ketuk atau ketik satu nama untuk { $count } bagian yang dipilih. Bila ada yang berbeda, ketuk dulu nomornya.
alike-one = Ketuk atau ketik namanya.
alike-stands = Baik, namanya tetap.
alike-changed = Bagian itu sudah berubah, atau tidak ada yang dipilih, jadi tidak ada yang dinamai.
alike-none = Tidak ada lagi bagian dalam daftar ini.
