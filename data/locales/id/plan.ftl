command-rancang = Rancang kain untuk pesanan

## The order

plan-ask-occasion = Mari merancang kain. Untuk acara apa?
plan-by-impression = Pilih menurut nilai
plan-ask-impressions = Apa yang ingin disampaikan kain ini? Pilih paling banyak { $most } nilai.
plan-chosen = Sudah dipilih: <b>{ $names }</b>
plan-go-on = Lanjut ›
plan-ask-garment = <b>{ $purpose }</b>. Kain apa yang akan ditenun?
plan-ask-region = <b>{ $purpose }</b>. Anda menenun menurut tradisi mana? Motifnya saya dahulukan.
plan-garment-sarung = Sarung
plan-garment-samping = Samping
plan-garment-selendang = Selendang
plan-garment-tanjak = Tanjak
plan-no-drawings = Katalog ini belum punya cukup gambar pola untuk merancang kain.
plan-gone = Ada pola dalam rancangan ini yang sudah tidak ada. Ketuk tombol “Ganti” untuk memilih yang lain.
plan-mended = <b>{ $parts }</b>: polanya sudah tidak ada, jadi saya pasang motif lain.

## The plan

plan-subtitle = Dasar { $colour }, { $size }
plan-illustration = Ilustrasi, bukan foto kain asli.
plan-described = Ilustrasi. Sebagian motif digambar dari uraian tertulis.
plan-part-kepala = Kepala
plan-part-punca = Ujung
plan-part-badan = Badan
plan-part-kaki = Kaki
plan-part-tepi = Tepi
plan-part-apit = Pengapit
plan-stripes = Garis polos
plan-own-chart = Pola Anda sendiri.
plan-colour = Warna dasar: <b>{ $colour }</b>
plan-no-occasion = Saya belum punya catatan adat { $region } tentang motif untuk acara ini.
plan-custom-unwoven = Motif yang disebut adat { $region } untuk acara ini tidak ada pada kain ini.
plan-by-custom = Mengikuti adat { $region } untuk acara ini: { $names }.
plan-by-meaning = Saya memilih menurut makna ({ $names }); ini saran saya, bukan adat.
plan-alike = Kain yang sama saya usulkan untuk: { $names }.
plan-lacking = Tidak ada motif pada kain ini yang bermakna { $names }.
plan-also-carrying = Untuk nilai { $impression } ada motif yang tidak ada di gambar ini: { $names }.
plan-none-carrying = Belum ada motif yang tercatat untuk nilai { $impression }.
plan-again = Rancang kain lain

## Swapping

plan-swap-kepala = Ganti kepala
plan-swap-badan = Ganti badan
plan-swap-kaki = Ganti kaki
plan-swap-tepi = Ganti tepi
plan-swap-apit = Ganti pengapit
plan-swap-colour = Ganti warna
plan-choose-motif = <b>{ $part }</b>: pilih motifnya.
plan-choose-colour = Pilih warna dasarnya.
plan-marked = { $mark } sesuai dengan pesanan Anda
plan-own-charts = Pola saya sendiri
plan-catalogue = Motif dari katalog

## Size and thread

plan-button-size = Ukuran, benang
plan-ask-size = Ketik ukuran atau kerapatan lungsi Anda, misalnya <i>200 x 90 cm, 18 benang per cm, 2 benang per kotak</i>.
plan-warp = { $size }: { $ends } benang lungsi, { $density } per cm.
plan-overruled = Anda juga menyebut { $density } per cm, yang tidak cocok dengan jumlah dan lebar itu. Saya memakai jumlahnya.
plan-cells = Tiap kotak { $cell } benang lungsi. Jadi ada { $columns } kolom, dan { $rows } baris pola ({ $cm } per cm).
plan-spare = Benang lungsi yang tersisa polos di tepi kanan: { $count }.
plan-assumed = Masih perkiraan saya, karena belum Anda sebut: { $what }.
plan-repeats = Ulangan utuh. Sisa di kedua pinggirnya diisi sebagian ulangan.
plan-across = { $count ->
    [0] melebar hanya muat tengahnya
   *[other] { $count } melebar
}
plan-along = { $count ->
    [0] memanjang hanya muat tengahnya
   *[other] { $count } memanjang
}
plan-left = (sisa { $cells } kotak, { $cm } cm)
plan-thread = Benang motif: kira-kira { $metres } m. Anggapannya: satu helai dan satu lintasan tiap baris, tiap warna melintasi seluruh bagiannya, ditambah { $waste }% yang terbuang.
plan-no-room = Pada ukuran itu, jalur-jalur ini tidak menyisakan tempat untuk badan. Coba ukuran lebih besar, motif lebih sempit, atau lebih sedikit benang per kotak.

## Her measures

measure-length = panjang
measure-width = lebar
measure-density = benang per cm
measure-cell = benang per kotak
measure-rows = baris per cm
measure-inch = inci
measure-ask = Saya belum yakin maksud “{ $words }”. Ketuk yang Anda maksud, atau ketik lagi dalam cm, m, atau inci, misalnya <i>lebar 90 cm</i> atau <i>18 benang per cm</i>.
measure-as-length = Panjang { $number } { $unit }
measure-as-width = Lebar { $number } { $unit }
measure-as-density = { $number } benang lungsi per { $unit }
measure-as-ends = { $number } benang lungsi seluruhnya
measure-as-cell = { $number } benang lungsi per kotak
measure-as-rows = { $number } baris pola per { $unit }
measure-none = Bukan ukuran, lewati saja
measure-no-number = Saya tidak menemukan angka di situ.
measure-limits-numbers = Angkanya lebih dari { $most }. Sebutkan ukuran dan lungsinya saja.
measure-limits-cells = Kain itu lebih dari { $most } kotak, batas saya. Coba ukuran lebih kecil atau lebih banyak benang per kotak.
measure-past-limit = Saya tidak bisa merancang dengan “{ $words }”.
measure-limits-length = Panjang sehelai kain bisa { $least } sampai { $most } cm.
measure-limits-width = Lebarnya bisa { $least } sampai { $most } cm.
measure-limits-density = Lungsinya bisa { $least } sampai { $most } benang per cm.
measure-limits-ends = Lungsinya bisa { $least } sampai { $most } benang seluruhnya.
measure-limits-cell = Satu kotak bisa { $least } sampai { $most } benang utuh.
measure-limits-rows = Baris polanya bisa { $least } sampai { $most } per cm.

## Pattern sheets

plan-button-sheets = Lembar pola
plan-sheets = Gambar rancangan ditenun dari lembar-lembar ini. PDF memuat semuanya, beserta letak tiap lembar.
plan-button-pdf = Semua lembar dalam PDF
plan-file = rancangan
plan-sheet = Lembar { $number } · { $place }: { $name }
plan-turned = Diputar seperempat, sesuai letaknya di alat tenun.
plan-stripes-basis = Garis polos buatan program, bukan motif tradisional.
plan-layout = Letak tiap lembar. Kolom dihitung dari pinggir kiri, dan baris dari awal kain. Sampai di ujung lembar, lanjutkan dari ujung satunya. Kotak lainnya polos.
plan-piece = • Lembar { $number } ({ $place }): { $columns }; { $rows }.
plan-run-columns = kolom { $first }–{ $last }, mulai kolom { $start } lembar itu
plan-run-rows = baris { $first }–{ $last }, mulai baris { $start } lembar itu
plan-backwards = mundur

## Customs

plan-button-customs = Adat dan sumber
plan-no-custom = Belum ada catatan adat tentang motif ini di bagian ini.
plan-at-occasion = <b>Pada acara ini</b>
plan-of-garment = <b>Tentang kainnya</b>
plan-advice-by-meaning = <i>(Cocok menurut maknanya saja, bukan aturan adat.)</i>
plan-advice-reserved-for = <i>(Ini tentang pakaian kebesaran atau istana dahulu.)</i>

## The label

label-button = Label pembeli
label-title = Makna kain ini
label-title-plain = Motif kain ini
label-maker = Tenunan { $name }
label-sources = Sumber antara lain { $sites }.
label-pick = Motif apa yang ada pada kain ini? Label hanya menyebut yang Anda centang, paling banyak { $most }.
label-make = Buat label ›
label-change-motifs = Ubah motif
label-type-motif = Ketik nama motif
label-ask-motif = Ketik nama motifnya.
label-no-motif = Motif “{ $words }” tidak ada di katalog. Coba nama atau ejaan lain.
label-add-name = Tambah nama
label-change-name = Ubah nama
label-ask-name = Nama siapa yang ditulis di label? Ketik nama Anda atau nama sanggar Anda, atau ketuk tombol.
label-no-name = Tanpa nama
label-name-long = Nama itu terlalu panjang. Ketik paling banyak { $most } huruf.
label-name-unprintable = Nama itu tidak bisa dicetak pada label. Ketik dengan huruf Latin.
label-not-yours = Hanya pengirim foto ini yang bisa membuat labelnya.
