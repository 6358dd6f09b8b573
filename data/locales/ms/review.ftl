command-tinjau = Semak catatan yang menunggu
command-ekspor = Muat turun katalog dan semua catatan

## One record

review-waiting = Ada { $count } catatan yang menunggu semakan.
review-welcome = Anda <b>kurator</b>. Catatan yang menunggu: { $count }. Semak dengan /tinjau.
review-none = Tiada catatan yang menunggu. Terima kasih!
review-none-found = Tiada catatan yang sepadan dengan tapisan ini.
review-incomplete = Foto atau suara catatan itu belum semuanya sampai. Cuba lagi nanti.
review-no-photo = ⚠️ Catatan ini tiada foto, jadi tidak boleh diluluskan.
review-from = Daripada: { $name }
review-credit = Nama pada foto: “{ $credit }”
review-private = 👤 { $count } foto pernah ditolak kerana ada wajah atau data peribadi. Foto itu tidak akan dipaparkan, walaupun catatannya diluluskan.
review-unseen = ⚠️ Ada foto yang gagal saya paparkan di sini.
review-like-records = ⚠️ Fotonya hampir sama dengan foto dalam catatan no. { $numbers }.
review-like-pictures = ⚠️ Fotonya hampir sama dengan gambar { $names } dalam katalog.
doubt-not-cloth = ⚠️ Ada foto yang nampaknya bukan kain.
doubt-other-motif = ⚠️ Nampaknya lebih menyerupai { $motif }.
review-changed = Catatan no. { $number } sudah berubah, jadi pilihan tadi tidak dilaksanakan. Ini keadaannya sekarang:
review-decided = Catatan ini sudah diputuskan, jadi pilihan tadi tidak dilaksanakan.
review-ask-motif = Apakah motif yang betul bagi catatan no. { $number }? Tekan satu untuk <b>meluluskannya</b> sebagai motif itu, atau taip nama lain.
review-ask-why-reject = Mengapa catatan no. { $number } ditolak? Penghantarnya akan dimaklumkan. Pilih di bawah, atau taip sebab anda.
review-ask-why-imported = Mengapa catatan no. { $number } ditolak? Pilih di bawah, atau taip sebab anda.
review-ask-why-relabel = Mengapa catatan no. { $number } menjadi <b>{ $motif }</b>? Penghantarnya akan dimaklumkan, dan nama daripadanya tetap disimpan. Pilih di bawah, atau taip sebab anda.
review-told = Sebab: { $reason }
review-kept-private = Fotonya tidak akan dipaparkan, walaupun dihantar semula.
review-button-start = Semak sekarang
review-button-approve = ✅ Luluskan
review-button-plain = Luluskan tanpa motif
review-button-relabel = Tukar motif
review-button-label = Pilih motif
review-button-reject = ❌ Tolak
review-button-correct = ✏️ Betulkan
review-button-map = 📍 Peta
review-button-voices = 🎙 Suara
review-button-chart = Helaian pola
review-button-all = Semua yang menunggu
review-button-skip = Langkau ›
review-button-meaning = Isi makna { $motif }

## Reasons: the button, and what the contributor reads

reason-button-unclear = Motifnya tidak jelas
reason-button-not-songket = Bukan kain songket
reason-button-repeat = Sudah pernah dihantar
reason-button-people = Ada wajah atau data peribadi
reason-button-same-motif = Motif sama, lain namanya
reason-button-other-motif = Rupanya motif lain
reason-button-none = Tanpa sebab
reason-unclear = Motifnya kurang jelas dalam foto. Cuba ambil lebih dekat, di tempat terang.
reason-not-songket = Yang kelihatan dalam foto bukan kain songket.
reason-repeat = Kain ini sudah pernah dihantar.
reason-people = Dalam foto ada wajah atau data peribadi. Cuba ambil foto kainnya sahaja.
reason-same-motif = Motifnya sama; katalog menyebutnya dengan nama ini.
reason-other-motif = Rupanya lebih sepadan dengan motif ini.

## Sheets of ten, and their filters

queue-title = <b>{ $state }: { $count } catatan</b>
queue-line = <b>{ $number }.</b> { $about }
queue-open-charted = 🧵 Ada polanya: buka untuk melihatnya.
queue-open-private = Buka untuk menyemaknya.
queue-open-restricted = 👤 Sumbernya memberi amaran, misalnya ada orang dalam fotonya: buka untuk menyemaknya.
queue-open-unlabelled = ❓ Buka untuk memilih motifnya.
queue-how = Selepas setiap kain ada bahagiannya yang sudah dinamakan, dan gambar katalog sebagai bandingan. Merah bermaksud diragui, dan 🧩 ialah bilangan bahagian tanpa nama. Tekan nombor untuk membuka satu catatan.
queue-changed = Catatan dalam senarai itu sudah diputuskan atau berubah, jadi tiada yang diluluskan.
queue-button-approve = ✅ Luluskan { $count } yang tiada tanda
queue-button-doubted = Luluskan { $count }, termasuk yang ⚠️
queue-button-filter = 🔎 Tapis
credits-ask = { $name } mahu fotonya diberi nama “{ $credit }”. Jika diterima, tulisan itu dipaparkan bersama fotonya, dalam bot ini dan di web.
credits-accepted = “{ $credit }” diterima, dan kini dipaparkan bersama fotonya.
credits-rejected = “{ $credit }” ditolak, dan tidak akan dipaparkan.
credits-changed = “{ $credit }” sudah diputuskan atau ditukar oleh penghantarnya, jadi tiada yang berubah.
filter-ask = Pilih di bawah, atau taip nama penghantar, motif atau sebahagian nama tempat.
filter-several = Yang manakah dimaksudkan dengan “{ $name }”? Taip semula dengan salah satu ini: { $names }.
filter-imported = Hasil import
filter-state-waiting = Menunggu
filter-state-doubted = Diragui
filter-state-approved = Diluluskan
filter-state-rejected = Ditolak

## Correcting a record

correct-ask = Apakah yang hendak dibetulkan?
correct-ask-motifs = Taip semua motif kain ini, dipisahkan koma, yang utama dahulu.
correct-ask-place = Taip latitud dan longitudnya, contohnya <i>0.7956, 102.0489</i>.
correct-bad-place = Itu bukan latitud dan longitud. Contoh: <i>0.7956, 102.0489</i>. Sila taip semula.
correct-button-photos = 🖼 Foto

## Local knowledge

known-ask-text = Bagaimanakah <b>{ $motif }</b> dikenali di tempat anda? Taip nama, makna atau kegunaannya dalam satu mesej.
known-ask-region = Dari manakah pengetahuan ini? Taip daerah atau negerinya sahaja, contohnya <i>Terengganu</i>.
known-no-words = Sila jawab dengan perkataan.
known-agrees = Penenun dari <b>{ $region }</b>: makna ini betul.
known-differs = Penenun dari <b>{ $region }</b>: “{ $text }”
known-terms = Kurator membacanya dahulu. Jika diterima, sesiapa sahaja boleh melihatnya dalam bot ini dan di laman web katalognya, dengan daerah anda dan <b>tanpa nama anda</b>.
known-sent = Terima kasih! Sudah sampai kepada kurator. Anda akan dimaklumkan.
known-already = Anda sudah menyatakan makna ini betul. Terima kasih!
known-withdrawn = Baik, saya tidak simpan.
known-too-many = Sudah ada { $count } maklum balas anda yang menunggu kurator. Cuba lagi selepas dibaca.
known-gone = Maklum balas itu sudah tiada.
known-news-accepted = Maklum balas anda tentang <b>{ $motif }</b> diterima, dan kini dipaparkan pada kadnya. Terima kasih!
known-news-rejected = Kurator sudah membaca maklum balas anda tentang <b>{ $motif }</b>, tetapi tidak memaparkannya pada kad. Terima kasih kerana berkongsi.
known-button-send = Hantar kepada kurator
known-button-region = Tukar daerah
known-button-cancel = Batal
known-button-withdraw = Tarik balik
known-waiting = Ada maklum balas penenun yang menunggu untuk dibaca.
known-none = Tiada lagi yang perlu dibaca.
known-is-waiting = Jika diterima, ini dipaparkan pada kad motif dan di laman web katalog.
known-is-accepted = Ini sudah diterima.
known-outdated = ⚠️ Maknanya sudah diubah sejak dia membacanya.
known-button-read = Baca sekarang
known-button-waiting = 💬 Maklum balas ({ $count })
known-button-shown = 💬 Maklum balas penenun
known-button-accept = ✅ Terima
known-button-reject = ❌ Tolak
doubt-part = ⚠️ Bahagian bernama { $name } lebih mirip { $motif }.
review-unnamed = 🧩 { $count } bahagian belum dinamakan, jadi belum saya pelajari.
review-new-name = Nama “{ $name }” kekal pada no. { $number }, tetapi belum ada dalam katalog. Anda boleh menambahnya di bawah.
review-button-parts = 🧩 Namakan bahagian
review-button-name = 🧩 Namakan bahagian no. { $number }
alike-button-unnamed = 🧩 Bahagian tanpa nama ({ $count })
alike-button-doubted = ⚠️ Bahagian diragui ({ $count })
alike-button-look = Lihat sekarang
alike-notice = ⚠️ Ada bahagian kain yang baru masuk katalog, tetapi lebih mirip motif lain.
alike-unnamed = <b>Bahagian yang terang ini serupa, dan belum dinamakan.</b> Motif apakah ini?
alike-new = <b>Dinamakan “{ $name }”, yang belum ada dalam katalog.</b> Saya hanya mempelajarinya selepas anda menambah motif itu, atau memilih motif lain.
alike-doubted = ⚠️ Bahagian ini dinamakan <b>{ $name }</b>, tetapi lebih mirip <b>{ $motif }</b>. Mana yang betul?
alike-how = Tekan atau taip satu nama untuk { $count } bahagian yang dipilih. Jika ada yang berbeza, tekan nombornya dahulu.
alike-one = Tekan atau taip namanya.
alike-stands = Baik, namanya kekal.
alike-changed = Bahagian itu sudah berubah, atau tiada yang dipilih, jadi tiada yang dinamakan.
alike-none = Tiada lagi bahagian dalam senarai ini.
