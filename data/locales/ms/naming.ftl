## Naming the parts of a photo

naming-is-person = <b>{ $name }</b>
naming-is-photo = { $name }
naming-is-engine = { $name } (tekaan saya)
naming-is-new = <b>{ $name }</b> (nama baharu)
naming-is-none = belum bernama
naming-is-out = bukan motif
naming-loose = Saya belum tahu bahagian mana yang <b>{ $names }</b>.
naming-ask-number = <b>Tekan nombornya</b> untuk menamakan bahagian itu. Boleh juga dilangkau.
naming-ask-more = Untuk menukar nama, tekan nombornya.
naming-ask-none = Saya tidak menemui bahagian bermotif dalam gambar ini. Anda boleh menunjukkannya.
naming-ask-name = <b>Apakah nama motif bahagian { $number }?</b> Tekan salah satu, atau taip namanya. Nama baharu pun boleh.
naming-ask-spelling = Untuk <b>bahagian { $number }</b>, adakah anda maksudkan salah satu ini?
naming-ask-cell = Ada bahagian yang tertinggal, atau dua bahagian saya sangka satu? <b>Tekan petak</b> yang tengahnya tepat pada motif itu.
naming-ask-closer = Hantar <b>gambar dari dekat</b>, bahagian itu sahaja. Gambarnya masuk ke dalam rekod ini.
naming-number-first = Tekan nombor bahagiannya dahulu, kemudian taip namanya.
naming-button-new = Nama baharu: “{ $name }”
naming-button-out = Bukan motif
naming-button-grid = Tunjuk bahagian
naming-button-closer = 📷 Gambar dekat
naming-button-skip = Langkau semua
naming-button-done = Sudah
record-button-parts = Namakan bahagian
