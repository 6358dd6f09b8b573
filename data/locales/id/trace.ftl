command-pola = Buat pola tenun dari foto jarak dekat

trace-button = Buat pola
trace-ask = Kirim foto kain dari dekat. Saya hitung benangnya dan saya buatkan polanya.
trace-advice =
    • Bentangkan kain sampai rata di tempat terang, tanpa lampu kilat.
    • Dekatkan HP sampai tiap benang terlihat: kira-kira selebar telapak tangan.
    • Pegang HP lurus di atas kain, lalu ketuk layar supaya tajam.
trace-coming = Sebentar, benangnya sedang dihitung…
trace-no-threads = Benang di foto ini tidak terlihat satu per satu, jadi polanya tidak saya buat. Untuk mencoba lagi, ketuk tombol di bawah.
trace-one-photo = Pola dibuat dari satu foto saja, jadi saya pakai foto pertama.
trace-enough = Sudah { $count } foto dibuat polanya dalam satu jam. Coba lagi nanti, ya.
trace-expired = Pola ini sudah tidak tersimpan. Kirim lagi fotonya dengan /pola.
trace-left = <b>Kiri</b>: foto Anda, sudah diluruskan. <b>Kanan</b>: polanya kalau ditenun.
trace-above = <b>Atas</b>: foto Anda, sudah diluruskan. <b>Bawah</b>: polanya kalau ditenun.
trace-one-repeat = Ini satu ulangan.
trace-band = <b>Jalur { $number } dari { $count }</b>
trace-size = { $columns } kolom, { $rows } baris, { $colours } warna benang.
trace-repeat-both = Satu ulangan: { $columns } kolom, { $rows } baris.
trace-repeat-across = Berulang tiap { $columns } kolom.
trace-repeat-down = Berulang tiap { $rows } baris.
trace-repeat-none = Ulangannya tidak terlihat.
trace-doubts = Ada { $count } tempat yang saya ragukan. Di lembar pola tandanya “?”.
trace-check = Cocokkan dulu dengan kainnya sebelum menenun.
trace-repeat-button = Satu ulangan
trace-band-button = Satu jalur
trace-next-band-button = Jalur berikutnya
trace-colours-button = Warna lain
trace-turn-button = Putar
trace-record-button = Simpan ke catatan

pattern-button = Lembar pola
pattern-button-seen = Lembar pola (gambaran)
pattern-button-traced = Lembar pola (dari kain)
pattern-counts-button = Hitungan tiap baris
pattern-pdf-button = PDF untuk dicetak
pattern-files-button = Berkas pola
pattern-none = Motif ini belum punya pola untuk ditenun. Kalau Anda punya kainnya, buat polanya dengan /pola.
pattern-file = pola
pattern-pdf = Kertas A4, hitam putih.
pattern-png = Satu piksel untuk tiap kotak, untuk program tenun.
pattern-toml = Pola dalam bentuk teks.
pattern-counts-more = Baris selanjutnya ada di PDF.
trace-again = Coba foto lain
pattern-sent = Sudah saya kirim di atas.
