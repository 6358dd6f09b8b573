motif-title = <b>{ $name }</b>
motif-title-region = <b>{ $name }</b> ({ $region })
meaning-unknown = Belum ada catatan tentang maknanya.
meaning-only-elsewhere = Maknanya hanya tercatat di { $region }: { $meaning }
unchecked = <i>Keterangan ini terjemahan mesin dan belum disemak oleh penenun.</i>
unchecked-some = <i>Sebahagian keterangan ini terjemahan mesin dan belum disemak oleh penenun.</i>

## A motif's card

card-impressions = Nilai: { $names }
card-aliases = Nama lain: { $names }
card-places = Kedudukan pada kain: { $places }
card-sources = Sumber: { $sources }
card-no-sources = Belum ada sumber yang dicatat.
card-elsewhere = <b>Di { $region }</b> ({ $name })
card-agreed = ✓ Disahkan oleh penenun dari { $regions }.
card-known = <b>Menurut penenun di { $region }:</b> { $text }
card-illustration = <i>Gambar ini ilustrasi, bukan foto kain sebenar.</i>
card-described = <i>Gambar ini ilustrasi yang dibuat daripada huraian bertulis. Kain sebenar mungkin berbeza.</i>
described-tag = Lakaran ikut huraian
card-to-check = <i>Maknanya telah dibetulkan dalam bahasa lain, dan teks ini belum dikemas kini.</i>
card-traced = <i>Gambar ini ilustrasi daripada carta yang disurih daripada foto kain.</i>
card-credit = <i>Foto: { $credit }</i>
card-no-picture = <i>Belum ada gambar untuk motif ini.</i>
card-details = Sumber & butiran
card-photos = Semua foto ({ $count })
card-share = Kongsi
card-agree = 👍 Ini betul
card-differ = 💬 Di sini lain
card-tell = 💬 Saya tahu maknanya
card-remark = 💬 Betul atau lain? Beritahu
card-edit = ✏️ Sunting
card-list = Senarai motif
card-open = Baca lanjut
photos-of = { $title }: foto { $first }–{ $last } daripada { $count }

place-atas = bahagian atas
place-badan = badan kain
place-jalur = jalur
place-kaki = kaki kain
place-kepala = kepala kain
place-punca = punca kain
place-tabur = bertabur
place-tepi = tepi kain

## Questions

answer-to = Yang tercatat untuk “{ $words }”
answer-colour = Makna warna
answer-custom = Adat motif
answer-use = Cara pemakaian
answer-layout = Susunan kain
answer-saying = Ungkapan
answer-by-meaning = <i>Sesuai dari segi makna sahaja. Tiada adat yang tercatat untuk majlis ini.</i>
answer-rank = <i>Ini adat pakaian kebesaran atau istana, bukan larangan harian.</i>
answer-local = <i>Disampaikan oleh penenun tempatan.</i>
answer-plan = Rancang kain untuk majlis ini
answer-missing = Tiada catatan tentang “{ $words }”. Ini yang paling hampir.
answer-no-motif = Belum ada motif yang tercatat khusus untuk majlis ini. Yang paling hampir ialah cara kain dipakai.
answer-side-by-side = Bersebelahan, menurut yang tercatat:
answer-own-region = Kawasan saya: { $region }
answer-ask-region = Anda menenun di kawasan mana? Motif kawasan itu akan saya dahulukan.
words-near = Yang paling hampir dalam katalog:
talk-command = Untuk itu, tekan /{ $name }
talk-thanks = Sama-sama!
talk-buttons = Untuk menjawab saya, <b>tekan salah satu butang</b> di bawah mesej saya. Perlukan panduan? Tekan /bantuan.
words-nothing =
    Saya belum ada catatan tentang “{ $words }”. Anda boleh bertanya tentang:
    • nama motif: <i>pucuk rebung</i>
    • majlis: <i>kain untuk pengantin</i>
    • makna atau warna: <i>panjang umur</i>, <i>kuning</i>
    • negeri: <i>motif dari Terengganu</i>
    Atau hantar foto kain itu, atau lihat /motif.

## Lists

list-title-region = Motif mengikut kawasan
list-by-region = Ada { $count } motif. Pilih kawasannya, atau taip soalan anda.
list-title-family = Motif mengikut keluarga
list-by-family = Pilih satu keluarga motif.
list-of-all = Ada { $count } motif. Tekan salah satu untuk melihat maknanya.
list-of-region = <b>{ $name }</b>: { $count } motif. Tekan salah satu untuk melihat maknanya.
list-of-family = Keluarga <b>{ $name }</b>: { $count } motif. Tekan salah satu untuk melihat maknanya.
list-no-region = Kawasan lain
list-unpictured = Yang tidak bernombor belum ada gambarnya.
list-impressions = Tekan satu nilai untuk melihat motifnya.
list-of-impression = Motif dengan nilai <b>{ $name }</b>. Tekan salah satu untuk melihat maknanya.
list-none-carrying = Belum ada motif yang tercatat dengan nilai { $impression }.
list-empty = Senarai ini masih kosong.
list-busy = Kumpulan sedang sibuk. Cuba sebentar lagi, atau buka /motif dalam sembang peribadi dengan saya.
list-families = Mengikut keluarga
list-all = Semua motif
page-number = Halaman { $page } daripada { $count }
page-back = ‹ Sebelumnya
page-on = Seterusnya ›
card-whole = 🖼 Seluruh kain
whole-button = 🖼 Kain { $number }
whole-cloth = Seluruh kainnya. Bahagian yang bergaris tepi ialah { $title }.
