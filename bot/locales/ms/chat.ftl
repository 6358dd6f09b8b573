language-name = Bahasa Melayu
