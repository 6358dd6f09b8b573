## Naming the parts of a photo

naming-is-person = <b>{ $name }</b>
naming-is-photo = { $name }
naming-is-engine = { $name } (dugaan saya)
naming-is-new = <b>{ $name }</b> (nama baru)
naming-is-none = belum bernama
naming-is-out = bukan motif
naming-loose = Saya belum tahu bagian mana yang <b>{ $names }</b>.
naming-ask-number = <b>Tekan nomornya</b> untuk menamai bagian itu. Boleh juga dilewati.
naming-ask-more = Untuk mengganti nama, tekan nomornya.
naming-ask-none = Saya tidak menemukan bagian bermotif di foto ini. Anda bisa menunjuknya.
naming-ask-name = <b>Apa nama motif bagian { $number }?</b> Tekan salah satu, atau ketik namanya. Nama baru juga boleh.
naming-ask-spelling = Untuk <b>bagian { $number }</b>, apakah maksud Anda salah satu ini?
naming-ask-cell = Ada bagian yang terlewat, atau dua bagian saya kira satu? <b>Tekan kotak</b> yang tengahnya tepat di motif itu.
naming-ask-closer = Kirim <b>foto dari dekat</b>, bagian itu saja. Fotonya masuk ke catatan ini.
naming-number-first = Tekan dulu nomor bagiannya, lalu ketik namanya.
naming-button-new = Nama baru: “{ $name }”
naming-button-out = Bukan motif
naming-button-grid = Tunjuk bagian
naming-button-closer = 📷 Foto dekat
naming-button-skip = Lewati semua
naming-button-done = Sudah
record-button-parts = Namai bagian
