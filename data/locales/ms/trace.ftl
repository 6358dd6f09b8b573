command-pola = Hasilkan pola tenunan daripada foto jarak dekat

trace-button = Buat pola
trace-ask = Hantar foto kain dari jarak dekat. Saya akan mengira benangnya dan menyediakan polanya.
trace-advice =
    • Hamparkan kain hingga rata di tempat yang cerah, tanpa lampu denyar.
    • Dekatkan telefon sehingga setiap urat benang kelihatan: lebih kurang selebar tapak tangan.
    • Pegang telefon tegak di atas kain, kemudian ketik skrin untuk fokus.
trace-coming = Sekejap, saya sedang mengira benang…
trace-no-threads = Urat benang tidak kelihatan satu demi satu dalam foto ini, jadi saya tidak membuat polanya. Untuk mencuba lagi, tekan butang di bawah.
trace-one-photo = Pola dibuat daripada satu foto sahaja, jadi saya menggunakan foto yang pertama.
trace-enough = Sudah { $count } foto disurih dalam masa sejam. Sila cuba sebentar lagi.
trace-expired = Pola ini tidak disimpan lagi. Hantar semula fotonya dengan /pola.
trace-left = <b>Kiri</b>: foto anda yang telah diluruskan. <b>Kanan</b>: polanya apabila ditenun.
trace-above = <b>Atas</b>: foto anda yang telah diluruskan. <b>Bawah</b>: polanya apabila ditenun.
trace-one-repeat = Ini satu ulangan.
trace-band = <b>Jalur { $number } daripada { $count }</b>
trace-size = { $columns } lajur, { $rows } baris, { $colours } warna benang.
trace-repeat-both = Satu ulangan: { $columns } lajur, { $rows } baris.
trace-repeat-across = Berulang setiap { $columns } lajur.
trace-repeat-down = Berulang setiap { $rows } baris.
trace-repeat-none = Ulangannya tidak kelihatan.
trace-doubts = Ada { $count } tempat yang saya ragui. Pada helaian pola tandanya “?”.
trace-check = Bandingkan dengan kainnya sebelum menenun.
trace-repeat-button = Satu ulangan
trace-band-button = Satu jalur
trace-next-band-button = Jalur seterusnya
trace-colours-button = Warna lain
trace-turn-button = Pusing
trace-record-button = Simpan dalam catatan

pattern-button = Helaian pola
pattern-button-seen = Helaian pola (lukisan)
pattern-button-traced = Helaian pola (surihan)
pattern-counts-button = Kiraan setiap baris
pattern-pdf-button = PDF untuk dicetak
pattern-files-button = Fail pola
pattern-none = Motif ini belum mempunyai pola untuk ditenun. Jika anda ada kainnya, surih polanya dengan /pola.
pattern-file = pola
pattern-pdf = Kertas A4, hitam putih.
pattern-png = Satu piksel bagi setiap petak, untuk perisian tenunan.
pattern-toml = Pola dalam bentuk teks.
pattern-counts-more = Baris seterusnya ada dalam PDF.
trace-again = Cuba gambar lain
pattern-sent = Sudah saya hantar di atas.
