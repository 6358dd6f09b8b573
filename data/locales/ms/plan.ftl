command-rancang = Rancang kain untuk tempahan

## The order

plan-ask-occasion = Mari merancang kain. Untuk majlis apa?
plan-by-impression = Pilih mengikut nilai
plan-ask-impressions = Apakah yang hendak disampaikan oleh kain ini? Pilih sehingga { $most } nilai.
plan-chosen = Telah dipilih: <b>{ $names }</b>
plan-go-on = Teruskan ›
plan-ask-garment = <b>{ $purpose }</b>. Kain apa yang hendak ditenun?
plan-ask-region = <b>{ $purpose }</b>. Anda menenun mengikut tradisi mana? Motifnya akan saya utamakan.
plan-garment-sarung = Sarung
plan-garment-samping = Samping
plan-garment-selendang = Selendang
plan-garment-tanjak = Tengkolok
plan-no-drawings = Katalog ini belum mempunyai lukisan pola yang cukup untuk merancang kain.
plan-gone = Ada pola dalam cadangan ini yang tiada lagi. Tekan butang “Tukar” untuk memilih yang lain.
plan-mended = <b>{ $parts }</b>: polanya tiada lagi, jadi saya letakkan motif lain.

## The plan

plan-subtitle = Bertanah { $colour }, { $size }
plan-illustration = Ilustrasi, bukan foto kain sebenar.
plan-described = Ilustrasi. Sebahagian motif dilukis daripada huraian bertulis.
plan-part-kepala = Kepala
plan-part-punca = Punca
plan-part-badan = Badan
plan-part-kaki = Kaki
plan-part-tepi = Tepi
plan-part-apit = Pengapit
plan-stripes = Jalur biasa
plan-own-chart = Pola anda sendiri.
plan-colour = Warna tanah: <b>{ $colour }</b>
plan-no-occasion = Saya belum ada catatan adat { $region } tentang motif untuk majlis ini.
plan-custom-unwoven = Motif yang disebut adat { $region } untuk majlis ini tiada pada kain ini.
plan-by-custom = Mengikut adat { $region } untuk majlis ini: { $names }.
plan-by-meaning = Saya memilih mengikut makna ({ $names }); ini cadangan saya, bukan adat.
plan-alike = Kain yang sama saya cadangkan untuk: { $names }.
plan-lacking = Tiada motif pada kain ini yang bermakna { $names }.
plan-also-carrying = Untuk nilai { $impression } ada motif yang tiada dalam gambar ini: { $names }.
plan-none-carrying = Belum ada motif yang tercatat untuk nilai { $impression }.
plan-again = Rancang kain lain

## Swapping

plan-swap-kepala = Tukar kepala
plan-swap-badan = Tukar badan
plan-swap-kaki = Tukar kaki
plan-swap-tepi = Tukar tepi
plan-swap-apit = Tukar pengapit
plan-swap-colour = Tukar warna
plan-choose-motif = <b>{ $part }</b>: pilih motifnya.
plan-choose-colour = Pilih warna tanah kain.
plan-marked = { $mark } menepati tempahan anda
plan-own-charts = Pola saya sendiri
plan-catalogue = Motif daripada katalog

## Size and thread

plan-button-size = Ukuran, benang
plan-ask-size = Taip ukuran atau ketumpatan loseng anda, contohnya <i>200 x 90 cm, 18 benang per cm, 2 benang per petak</i>.
plan-warp = { $size }: { $ends } urat loseng, { $density } per cm.
plan-overruled = Anda juga menyebut { $density } per cm, yang tidak sepadan dengan jumlah dan lebar itu. Saya menggunakan jumlahnya.
plan-cells = Setiap petak { $cell } urat loseng. Jadi ada { $columns } lajur, dan { $rows } baris pola ({ $cm } per cm).
plan-spare = Urat loseng yang berbaki kosong di tepi kanan: { $count }.
plan-assumed = Masih andaian saya, kerana belum anda sebut: { $what }.
plan-repeats = Ulangan penuh. Baki di kedua-dua tepinya diisi sebahagian ulangan.
plan-across = { $count ->
    [0] melintang hanya muat tengahnya
   *[other] { $count } melintang
}
plan-along = { $count ->
    [0] memanjang hanya muat tengahnya
   *[other] { $count } memanjang
}
plan-left = (baki { $cells } petak, { $cm } cm)
plan-thread = Benang corak: kira-kira { $metres } m. Andaiannya: satu urat dan satu lintasan setiap baris, setiap warna merentasi seluruh bahagiannya, ditambah { $waste }% yang terbuang.
plan-no-room = Pada ukuran itu, jalur-jalur ini tidak meninggalkan ruang untuk badan. Cuba ukuran lebih besar, motif lebih sempit, atau kurangkan benang per petak.

## Her measures

measure-length = panjang
measure-width = lebar
measure-density = benang per cm
measure-cell = benang per petak
measure-rows = baris per cm
measure-inch = inci
measure-ask = Saya belum pasti maksud “{ $words }”. Tekan yang anda maksudkan, atau taip semula dalam cm, m atau inci, contohnya <i>lebar 90 cm</i> atau <i>18 benang per cm</i>.
measure-as-length = Panjang { $number } { $unit }
measure-as-width = Lebar { $number } { $unit }
measure-as-density = { $number } urat loseng per { $unit }
measure-as-ends = { $number } urat loseng semuanya
measure-as-cell = { $number } urat loseng per petak
measure-as-rows = { $number } baris pola per { $unit }
measure-none = Bukan ukuran, abaikan sahaja
measure-no-number = Saya tidak menemui nombor di situ.
measure-limits-numbers = Nombornya melebihi { $most }. Sebutkan ukuran dan losengnya sahaja.
measure-limits-cells = Kain itu melebihi { $most } petak, had saya. Cuba ukuran lebih kecil atau tambah benang per petak.
measure-past-limit = Saya tidak dapat merancang dengan “{ $words }”.
measure-limits-length = Panjang sehelai kain boleh { $least } hingga { $most } cm.
measure-limits-width = Lebarnya boleh { $least } hingga { $most } cm.
measure-limits-density = Losengnya boleh { $least } hingga { $most } urat per cm.
measure-limits-ends = Losengnya boleh { $least } hingga { $most } urat semuanya.
measure-limits-cell = Satu petak boleh { $least } hingga { $most } urat penuh.
measure-limits-rows = Baris polanya boleh { $least } hingga { $most } per cm.

## Pattern sheets

plan-button-sheets = Helaian pola
plan-sheets = Gambar cadangan ditenun daripada helaian ini. PDF memuatkan semuanya, berserta kedudukan setiap helaian.
plan-button-pdf = Semua helaian dalam PDF
plan-file = cadangan
plan-sheet = Helaian { $number } · { $place }: { $name }
plan-turned = Dipusing suku, mengikut kedudukannya pada kek.
plan-stripes-basis = Jalur biasa lukisan program, bukan motif tradisional.
plan-layout = Kedudukan setiap helaian. Lajur dikira dari tepi kiri, dan baris dari permulaan kain. Sampai di hujung helaian, sambung dari hujung yang satu lagi. Petak yang lain kosong.
plan-piece = • Helaian { $number } ({ $place }): { $columns }; { $rows }.
plan-run-columns = lajur { $first }–{ $last }, mulai lajur { $start } helaian itu
plan-run-rows = baris { $first }–{ $last }, mulai baris { $start } helaian itu
plan-backwards = mengundur

## Customs

plan-button-customs = Adat dan sumber
plan-no-custom = Belum ada catatan adat tentang motif ini di bahagian ini.
plan-at-occasion = <b>Pada majlis ini</b>
plan-of-garment = <b>Tentang kainnya</b>
plan-advice-by-meaning = <i>(Sesuai dari segi makna sahaja, bukan aturan adat.)</i>
plan-advice-reserved-for = <i>(Ini tentang pakaian istiadat atau istana dahulu.)</i>

## The label

label-button = Label pembeli
label-title = Makna kain ini
label-title-plain = Motif kain ini
label-maker = Tenunan { $name }
label-sources = Antara sumbernya: { $sites }. Terjemahan oleh AI.
label-pick = Apakah motif pada kain ini? Label hanya menyebut yang anda tandakan, sehingga { $most }.
label-make = Buat label ›
label-change-motifs = Tukar motif
label-type-motif = Taip nama motif
label-ask-motif = Taip nama motifnya.
label-no-motif = Motif “{ $words }” tiada dalam katalog. Cuba nama atau ejaan lain.
label-add-name = Tambah nama
label-change-name = Tukar nama
label-ask-name = Nama siapa yang ditulis pada label? Taip nama anda atau nama bengkel anda, atau tekan butang.
label-no-name = Tanpa nama
label-name-long = Nama itu terlalu panjang. Taip tidak melebihi { $most } huruf.
label-name-unprintable = Nama itu tidak dapat dicetak pada label. Taip dengan huruf Rumi.
label-not-yours = Hanya pengirim foto ini boleh membuat labelnya.
