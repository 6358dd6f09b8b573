command-impor = Impor tabel atau ZIP foto
import-how =
    Kirim berkasnya ke sini, paling besar 20 MB:
    • daftar koleksi atau hasil Kobo (CSV, XLSX, XLS, ODS), dalam satu ZIP bersama fotonya
    • tabel motif dan maknanya
    • ZIP berisi satu folder untuk tiap motif
    • records.csv dari /ekspor yang sudah Anda betulkan

    Anda akan melihat isinya dulu sebelum ada yang berubah.
import-too-large = Bot hanya bisa menerima berkas sampai 20 MB. Bagi menjadi beberapa ZIP, atau minta pengelola bot menjalankan songket import.
import-no-room = Ruang penyimpanan bot tidak cukup untuk berkas ini. Beri tahu pengelola bot.
import-reading = Saya baca dulu berkasnya…
import-title = <b>Impor { $name }</b>
import-refused = Berkas ini belum bisa diimpor, dan tidak ada yang berubah. Betulkan lalu kirim lagi. Sebabnya:
import-details = Rinciannya ada di berkas di atas.
import-changed = Katalog sudah berubah sejak tadi, jadi belum ada yang diimpor. Periksa sekali lagi:
import-done = ✅ Selesai. Catatan yang menunggu bisa diperiksa dengan /tinjau.
import-mapping = ⏳ Mencari bagian-bagian foto: { $done } dari { $total }. Pencarian tetap berjalan.
import-mapped = ✅ Bagian-bagian semua foto sudah ditemukan.
import-unnamed = Bagian yang baru dipelajari setelah kurator menamainya lewat /tinjau: { $count }
import-gone = Impor ini sudah selesai atau kedaluwarsa. Kirim lagi berkasnya jika perlu.

## The preview

import-new-records = Catatan kain baru: { $count }
import-waiting-records = • menunggu ditinjau: { $count }
import-new-pictures = Foto baru: { $count }
import-hidden-pictures = • hanya untuk kurator: { $count }
import-web-pictures = • boleh terbit di web: { $count }
import-named-parts = Bagian foto yang diberi nama: { $count }
import-new-impressions = Nilai baru: { $count }
import-corrected-records = Catatan yang dibetulkan: { $count }
import-changed-pictures = Foto lama yang izinnya berubah: { $count }
import-known-pictures = Foto yang sudah ada: { $count }
import-withdrawn-pictures = Foto yang ditarik situs asalnya, dan akan dihapus untuk seterusnya: { $count }
import-refusals = Larangan dan penghapusan dari bot asalnya, yang akan berlaku juga di sini dan tidak bisa dibatalkan: { $count }
import-new-motifs = Motif baru ({ $count }): { $names }
import-changed-motifs = Motif yang berubah ({ $count }): { $names }
import-queried = Nama yang diragukan ({ $count }): { $names }
import-remarks = Keterangan tentang baris, kolom atau berkas: { $count }. Lihat Rincian.
import-ask = Belum ada yang berubah. Impor sekarang?
import-nothing = Tidak ada yang baru di dalamnya.
import-button-confirm = ✅ Impor
import-button-ask = Jawab pertanyaan ({ $count })
import-button-details = Rincian
import-button-preview = Lihat ringkasan
import-button-again = ↩ Ubah jawaban tadi

## Questions

import-questions-left = Pertanyaan sesudah ini: { $count }
import-for-all = Semua: { $choice }
import-choice-new = Tambahkan sebagai baru
import-choice-skip = Lewati
import-choice-later = Tinjau nanti
import-choice-shown = Foto boleh ditampilkan
import-choice-hidden = Foto hanya untuk kurator
import-choice-impression = Motif punya nilai ini
import-choice-field = Hal lain, simpan saja
import-choice-yes = Ya
import-choice-no = Tidak
import-choice-motif = Ya, satu motif
import-choice-wrapper = Tiap folder motif sendiri
import-choice-cloths = Kain
import-choice-motifs = Motif
import-choice-none = Tanpa tabel
import-choice-day-first = 1 Februari
import-choice-month-first = 2 Januari
import-choice-text = Biarkan apa adanya
import-choice-update = Perbarui
import-choice-hide = Yang ini untuk kurator saja
import-choice-ignore = Abaikan, boleh tampil
import-choice-keep = Biarkan
