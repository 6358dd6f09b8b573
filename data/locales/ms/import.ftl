command-impor = Import jadual atau ZIP foto
import-how =
    Hantar failnya ke sini, tidak melebihi 20 MB:
    • senarai koleksi atau eksport Kobo (CSV, XLSX, XLS, ODS), dalam satu ZIP bersama fotonya
    • jadual motif dan maknanya
    • ZIP yang mengandungi satu folder bagi setiap motif
    • records.csv daripada /ekspor yang telah anda betulkan

    Anda akan melihat kandungannya dahulu sebelum apa-apa berubah.
import-too-large = Bot hanya boleh menerima fail sehingga 20 MB. Pecahkan kepada beberapa ZIP, atau minta pengendali bot menjalankan songket import.
import-no-room = Ruang storan bot tidak mencukupi untuk fail ini. Maklumkan kepada pengendali bot.
import-reading = Saya baca failnya dahulu…
import-title = <b>Import { $name }</b>
import-refused = Fail ini belum boleh diimport, dan tiada apa-apa yang berubah. Betulkan dan hantar semula. Puncanya:
import-details = Butirannya ada dalam fail di atas.
import-changed = Katalog telah berubah sejak tadi, jadi belum ada yang diimport. Semak sekali lagi:
import-done = ✅ Selesai. Catatan yang menunggu boleh disemak dengan /tinjau.
import-mapping = ⏳ Mencari bahagian-bahagian foto: { $done } daripada { $total }. Carian tetap berjalan.
import-mapped = ✅ Bahagian-bahagian semua foto sudah ditemui.
import-unnamed = Bahagian yang hanya dipelajari selepas kurator menamakannya melalui /tinjau: { $count }
import-gone = Import ini sudah selesai atau tamat tempoh. Hantar semula failnya jika perlu.

## The preview

import-new-records = Catatan kain baharu: { $count }
import-waiting-records = • menunggu semakan: { $count }
import-new-pictures = Foto baharu: { $count }
import-hidden-pictures = • untuk kurator sahaja: { $count }
import-web-pictures = • boleh disiarkan di web: { $count }
import-named-parts = Bahagian foto yang diberi nama: { $count }
import-new-impressions = Nilai baharu: { $count }
import-corrected-records = Catatan yang dibetulkan: { $count }
import-changed-pictures = Foto lama yang kebenarannya berubah: { $count }
import-known-pictures = Foto yang sudah ada: { $count }
import-withdrawn-pictures = Foto yang ditarik balik oleh laman asalnya, dan akan dipadam terus: { $count }
import-refusals = Larangan dan pemadaman daripada bot asalnya, yang akan terpakai di sini juga dan tidak boleh dibatalkan: { $count }
import-new-motifs = Motif baharu ({ $count }): { $names }
import-changed-motifs = Motif yang berubah ({ $count }): { $names }
import-queried = Nama yang diragui ({ $count }): { $names }
import-remarks = Keterangan tentang baris, lajur atau fail: { $count }. Lihat Butiran.
import-ask = Belum ada yang berubah. Import sekarang?
import-nothing = Tiada yang baharu di dalamnya.
import-button-confirm = ✅ Import
import-button-ask = Jawab soalan ({ $count })
import-button-details = Butiran
import-button-preview = Lihat ringkasan
import-button-again = ↩ Tukar jawapan tadi

## Questions

import-questions-left = Soalan selepas ini: { $count }
import-for-all = Semua: { $choice }
import-choice-new = Tambah sebagai baharu
import-choice-skip = Langkau
import-choice-later = Semak kemudian
import-choice-shown = Foto boleh dipaparkan
import-choice-hidden = Foto untuk kurator sahaja
import-choice-impression = Motif ada nilai ini
import-choice-field = Perkara lain, simpan sahaja
import-choice-yes = Ya
import-choice-no = Tidak
import-choice-motif = Ya, satu motif
import-choice-wrapper = Setiap folder satu motif
import-choice-cloths = Kain
import-choice-motifs = Motif
import-choice-none = Tanpa jadual
import-choice-day-first = 1 Februari
import-choice-month-first = 2 Januari
import-choice-text = Biarkan seperti ditaip
import-choice-update = Kemas kini
import-choice-hide = Yang ini untuk kurator sahaja
import-choice-ignore = Abaikan, boleh dipaparkan
import-choice-keep = Biarkan
