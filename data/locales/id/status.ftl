command-status = Lihat keadaan bot
own-id = Untuk menjadi kurator, berikan ID Telegram ini kepada kurator atau pengelola bot: <code>{ $id }</code>

status =
    Sudah berjalan { $hours } jam { $minutes } menit (songket { $release }, { $engine }, { $mode })
    Motif: { $motifs }, dengan { $pictures } gambar
    Pencarian 24 jam terakhir: { $searches }
    Catatan yang menunggu ditinjau: { $records }
    Pesan yang menunggu jawaban: { $waiting }
    Pesan yang disisihkan karena gagal: { $aside }
    Sisa ruang disk: { $free } MB
status-mapping = Foto yang bagian-bagiannya belum dipetakan: { $count }
status-button-retry = Coba lagi pesan yang gagal
status-retrying = Pesan yang akan dicoba lagi dalam semenit: { $count }.

health-well = ✅ Semua berjalan baik.
health-unwritable = Folder data tidak bisa ditulisi. Mungkin disknya penuh.
health-disk-low = Disk hampir penuh.
health-held-up = Ada pesan yang sudah lama tertahan.
health-chore-stuck = Ada tugas rutin, misalnya mengirim pemberitahuan, yang macet atau terus gagal.
health-unreachable = Telegram tidak bisa dihubungi.
health-rival = Ada salinan lain bot ini yang mengambil pesannya. Hentikan salah satu.
health-webhook-set = Bot memakai polling, tetapi Telegram mengirim pesannya ke webhook. Isi SONGKET_WEBHOOK_URL, atau hapus webhook itu.
health-webhook-lost = Webhook dihapus atau diganti, mungkin oleh salinan lain bot ini. Hentikan salinan itu, lalu jalankan ulang yang ini.
health-undelivered = Telegram tidak bisa mengirim ke webhook. Periksa proksi dan sertifikatnya.
