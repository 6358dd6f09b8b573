command-status = Lihat keadaan bot
own-id = Untuk menjadi kurator, berikan ID Telegram ini kepada seorang kurator atau pengendali bot: <code>{ $id }</code>

status =
    Sudah berjalan { $hours } jam { $minutes } minit (songket { $release }, { $engine }, { $mode })
    Motif: { $motifs }, dengan { $pictures } gambar
    Carian dalam 24 jam lalu: { $searches }
    Catatan yang menunggu semakan: { $records }
    Mesej yang menunggu jawapan: { $waiting }
    Mesej yang diketepikan kerana gagal: { $aside }
    Baki ruang cakera: { $free } MB
status-mapping = Foto yang bahagiannya belum dipetakan: { $count }
status-button-retry = Cuba semula mesej yang gagal
status-retrying = Mesej yang akan dicuba semula dalam seminit: { $count }.

health-well = ✅ Semuanya berjalan lancar.
health-unwritable = Folder data tidak dapat ditulis. Cakera mungkin penuh.
health-disk-low = Cakera hampir penuh.
health-held-up = Ada mesej yang sudah lama tertangguh.
health-chore-stuck = Ada tugas rutin, misalnya menghantar pemberitahuan, yang tersekat atau asyik gagal.
health-unreachable = Telegram tidak dapat dihubungi.
health-rival = Salinan lain bot ini sedang mengambil mesejnya. Hentikan salah satu.
health-webhook-set = Bot menggunakan polling, tetapi Telegram menghantar mesejnya ke webhook. Isi SONGKET_WEBHOOK_URL, atau padam webhook itu.
health-webhook-lost = Webhook telah dipadam atau diganti, mungkin oleh salinan lain bot ini. Hentikan salinan itu, kemudian mulakan semula yang ini.
health-undelivered = Telegram tidak dapat menghantar ke webhook. Periksa proksi dan sijilnya.
