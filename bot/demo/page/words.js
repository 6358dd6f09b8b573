// The page's own words. The bot's words come from its translation files.
export const LANGUAGES = ["id", "ms", "en"];
const WORDS = {
  pitch: [
    "Kirim foto motif songket, lalu pilih satu nilai untuk melihat motif dan maknanya.",
    "Hantar gambar motif songket, kemudian pilih satu nilai untuk melihat motif dan maknanya.",
    "Send a photo of a songket motif, then pick an impression to see motifs and their meanings.",
  ],
  disclaimer: [
    "Ini demo: bot yang sama, tanpa Telegram. Semua obrolan dihapus saat demo berhenti.",
    "Ini demo: bot yang sama, tanpa Telegram. Semua perbualan dipadam apabila demo berhenti. Teks Melayu ditulis oleh model bahasa.",
    "This is a demo: the same bot, without Telegram. Every chat is deleted when it stops.",
  ],
  weaver: ["Penenun", "Penenun", "Weaver"],
  admin: ["Admin", "Admin", "Admin"],
  curator: ["Kurator", "Kurator", "Curator"],
  private: ["Pribadi", "Peribadi", "Private"],
  group: ["Grup", "Kumpulan", "Group"],
  language: ["Bahasa", "Bahasa", "Language"],
  privateAdvice: [
    "Coba kirim foto, tanyakan sesuatu, atau buka menu untuk merancang dan mencatat kain.",
    "Cuba hantar gambar, tanya sesuatu, atau buka menu untuk merancang dan mencatat kain.",
    "Send a photo, ask a question, or open the menu to plan or record a cloth.",
  ],
  groupAdvice: [
    "Di grup, bot diam sampai dipanggil. Kirim foto, lalu balas (↩) foto itu dengan /cari.",
    "Dalam kumpulan, bot diam sehingga dipanggil. Hantar gambar, kemudian balas (↩) gambar itu dengan /cari.",
    "In a group the bot is silent until addressed. Send a photo, then reply (↩) to it with /search.",
  ],
  curatorAdvice: [
    "Kurator meninjau catatan yang dikirim penenun. Buka menu, lalu pilih /tinjau.",
    "Kurator menyemak catatan yang dihantar oleh penenun. Buka menu, kemudian pilih /tinjau.",
    "A curator reviews the records that weavers send. Open the menu and choose /review.",
  ],
  privacy: ["Mode privasi bot", "Mod privasi bot", "Bot's privacy mode"],
  youAre: ["Anda:", "Anda:", "You are"],
  offline: ["demo berhenti", "demo terhenti", "demo stopped"],
  trySample: ["Pilih foto", "Pilih gambar", "Pick a photo"],
  start: ["Mulai", "Mula", "Start"],
  menu: ["Menu", "Menu", "Menu"],
  message: ["Pesan", "Mesej", "Message"],
  attach: ["Lampirkan", "Lampirkan", "Attach"],
  attachment: ["Lampiran", "Lampiran", "Attachment"],
  send: ["Kirim", "Hantar", "Send"],
  reply: ["Balas", "Balas", "Reply"],
  edit: ["Ubah pesan", "Sunting mesej", "Edit message"],
  edited: ["diubah", "disunting", "edited"],
  cancel: ["Batal", "Batal", "Cancel"],
  photo: ["Foto", "Gambar", "Photo"],
  file: ["Berkas", "Fail", "File"],
  voice: ["Suara", "Suara", "Voice"],
  sticker: ["Stiker", "Pelekat", "Sticker"],
  location: ["Lokasi", "Lokasi", "Location"],
  inline: ["Bagikan", "Kongsi", "Share"],
  open: ["Buka", "Buka", "Open"],
  save: ["Unduh", "Muat turun", "Download"],
  samples: ["Contoh (ilustrasi, bukan foto)", "Contoh (ilustrasi, bukan foto)", "Samples (drawings, not photos)"],
  latitude: ["Lintang", "Latitud", "Latitude"],
  longitude: ["Bujur", "Longitud", "Longitude"],
  sendLocation: ["Kirim lokasi", "Hantar lokasi", "Send location"],
  joined: ["menambahkan bot ke grup", "menambah bot ke kumpulan", "added the bot to the group"],
  withheld: ["tidak sampai ke bot", "tidak sampai kepada bot", "not seen by the bot"],
  noResults: ["Tidak ada hasil", "Tiada hasil", "No results"],
  unreadable: [
    "Berkas ini tidak bisa dikirim sebagai foto.",
    "Fail ini tidak boleh dihantar sebagai gambar.",
    "This file cannot be sent as a photo.",
  ],
  notSound: [
    "Berkas ini bukan rekaman suara.",
    "Fail ini bukan rakaman suara.",
    "This file is not a sound recording.",
  ],
  emptyFile: ["Berkas ini kosong.", "Fail ini kosong.", "This file is empty."],
  tooLarge: [
    "Terlalu besar: paling banyak 50 MB sekali kirim.",
    "Terlalu besar: had sekali hantar ialah 50 MB.",
    "Too large: at most 50 MB at a time.",
  ],
  tooLong: [
    "Teksnya terlalu panjang. Keterangan foto paling banyak 1.024 huruf.",
    "Teksnya terlalu panjang. Had kapsyen ialah 1,024 aksara.",
    "The text is too long. A caption takes at most 1,024 characters.",
  ],
  unreachable: [
    "Tidak terkirim: demo tidak berjalan.",
    "Tidak dihantar: demo tidak berjalan.",
    "Not sent: the demo is not running.",
  ],
  refused: ["Tidak terkirim. Silakan coba lagi.", "Tidak dihantar. Sila cuba lagi.", "Not sent. Please try again."],
};

export const language = () => document.documentElement.lang;
export const word = (key) => WORDS[key][LANGUAGES.indexOf(language())];

export function setLanguage(code) {
  document.documentElement.lang = code;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = word(node.dataset.word);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.title = node.ariaLabel = node.placeholder = word(node.dataset.label);
  }
}
