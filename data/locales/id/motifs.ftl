motif-title = <b>{ $name }</b>
motif-title-region = <b>{ $name }</b> ({ $region })
meaning-unknown = Belum ada catatan tentang maknanya.
meaning-only-elsewhere = Maknanya hanya tercatat di { $region }: { $meaning }
unchecked = <i>Keterangan ini belum diperiksa oleh penenun.</i>
unchecked-some = <i>Sebagian keterangan ini belum diperiksa oleh penenun.</i>

## A motif's card

card-impressions = Nilai: { $names }
card-aliases = Nama lain: { $names }
card-places = Letak pada kain: { $places }
card-sources = Sumber: { $sources }
card-no-sources = Belum ada sumber yang tercatat.
card-elsewhere = <b>Di { $region }</b> ({ $name })
card-agreed = ✓ Dibenarkan oleh penenun dari { $regions }.
card-known = <b>Menurut penenun di { $region }:</b> { $text }
card-illustration = <i>Gambar ini ilustrasi, bukan foto kain asli.</i>
card-described = <i>Gambar ini ilustrasi yang dibuat dari uraian tertulis. Kain aslinya bisa berbeda.</i>
described-tag = Rekaan dari uraian
card-to-check = <i>Maknanya sudah diperbaiki dalam bahasa lain, dan teks ini belum disesuaikan.</i>
card-traced = <i>Gambar ini ilustrasi dari pola yang disalin dari foto kain.</i>
card-credit = <i>Foto: { $credit }</i>
card-no-picture = <i>Belum ada gambar untuk motif ini.</i>
card-details = Sumber & rincian
card-photos = Semua foto ({ $count })
card-share = Bagikan
card-agree = 👍 Ini benar
card-differ = 💬 Di sini beda
card-tell = 💬 Saya tahu maknanya
card-remark = 💬 Benar atau lain? Beri tahu
card-edit = ✏️ Sunting
card-list = Daftar motif
card-open = Selengkapnya
photos-of = { $title }: foto { $first }–{ $last } dari { $count }

place-atas = bagian atas
place-badan = badan kain
place-jalur = jalur
place-kaki = kaki kain
place-kepala = kepala kain
place-punca = ujung kain (punca)
place-tabur = bertabur
place-tepi = tepi kain

## Questions

answer-to = Yang tercatat untuk “{ $words }”
answer-colour = Makna warna
answer-custom = Adat motif
answer-use = Cara memakai
answer-layout = Susunan kain
answer-saying = Ungkapan
answer-by-meaning = <i>Cocok menurut maknanya saja. Belum ada adat yang tercatat untuk acara ini.</i>
answer-rank = <i>Ini adat pakaian kebesaran atau istana, bukan larangan sehari-hari.</i>
answer-local = <i>Disampaikan oleh penenun setempat.</i>
answer-plan = Rancang kain untuk acara ini
answer-missing = Tidak ada catatan tentang “{ $words }”. Ini yang paling dekat.
answer-no-motif = Belum ada motif yang tercatat khusus untuk acara ini. Yang paling dekat adalah cara kain dipakai.
answer-side-by-side = Berdampingan, menurut yang tercatat:
answer-own-region = Daerah saya: { $region }
answer-ask-region = Anda menenun di daerah mana? Motif daerah itu akan saya dahulukan.
words-near = Yang paling dekat di katalog:
talk-command = Untuk itu, tekan /{ $name }
talk-thanks = Sama-sama!
talk-buttons = Untuk menjawab saya, <b>tekan salah satu tombol</b> di bawah pesan saya. Perlu petunjuk? Tekan /bantuan.
words-nothing =
    Saya belum punya catatan tentang “{ $words }”. Anda bisa bertanya tentang:
    • nama motif: <i>pucuk rebung</i>
    • acara: <i>kain untuk pengantin</i>
    • makna atau warna: <i>panjang umur</i>, <i>kuning</i>
    • daerah: <i>motif dari Riau</i>
    Atau kirim foto kainnya, atau lihat /motif.

## Lists

list-title-region = Motif menurut daerah
list-by-region = Ada { $count } motif. Pilih daerahnya, atau ketik pertanyaan Anda.
list-title-family = Motif menurut keluarga
list-by-family = Pilih satu keluarga motif.
list-of-all = Ada { $count } motif. Tekan salah satu untuk melihat maknanya.
list-of-region = <b>{ $name }</b>: { $count } motif. Tekan salah satu untuk melihat maknanya.
list-of-family = Keluarga <b>{ $name }</b>: { $count } motif. Tekan salah satu untuk melihat maknanya.
list-no-region = Daerah lain
list-unpictured = Yang tidak bernomor belum ada gambarnya.
list-impressions = Tekan satu nilai untuk melihat motifnya.
list-of-impression = Motif dengan nilai <b>{ $name }</b>. Tekan salah satu untuk melihat maknanya.
list-none-carrying = Belum ada motif yang tercatat dengan nilai { $impression }.
list-empty = Daftar ini masih kosong.
list-busy = Grup sedang ramai. Coba sebentar lagi, atau buka /motif di obrolan pribadi dengan saya.
list-families = Menurut keluarga
list-all = Semua motif
page-number = Halaman { $page } dari { $count }
page-back = ‹ Sebelumnya
page-on = Berikutnya ›
card-whole = 🖼 Kain utuh
whole-button = 🖼 Kain { $number }
whole-cloth = Kain utuhnya. Bagian yang bergaris tepi adalah { $title }.
