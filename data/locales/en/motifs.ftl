motif-title = <b>{ $name }</b>
motif-title-region = <b>{ $name }</b> ({ $region })
meaning-unknown = No meaning is documented for it.
meaning-only-elsewhere = A meaning is documented only in { $region }: { $meaning }
unchecked = <i>No weaver has checked this information.</i>
unchecked-some = <i>No weaver has checked some of this information.</i>

## A motif's card

card-impressions = Impressions: { $names }
card-aliases = Also called: { $names }
card-places = Place on the cloth: { $places }
card-sources = Sources: { $sources }
card-no-sources = No source is recorded.
card-elsewhere = <b>In { $region }</b> ({ $name })
card-agreed = ✓ Weavers from { $regions } say that this is right.
card-known = <b>As weavers in { $region } know it:</b> { $text }
card-illustration = <i>This picture is an illustration, not a photo of real cloth.</i>
card-described = <i>This picture is an illustration made from a written description. Real cloth may look different.</i>
described-tag = Drawn from a description
card-to-check = <i>The meaning was corrected in another language, and this text has not been checked since.</i>
card-traced = <i>This picture is an illustration of a chart traced from a photo of cloth.</i>
card-credit = <i>Photo: { $credit }</i>
card-no-picture = <i>There is no picture of this motif yet.</i>
card-details = Sources & details
card-photos = All photos ({ $count })
card-share = Share
card-agree = 👍 This is right
card-differ = 💬 Ours differs
card-tell = 💬 I know its meaning
card-remark = 💬 Right or not? Tell us
card-edit = ✏️ Edit
card-list = List of motifs
card-open = Read more
photos-of = { $title }: photos { $first }–{ $last } of { $count }

place-atas = top of the field (atas)
place-badan = body (badan)
place-jalur = stripes (jalur)
place-kaki = foot (kaki)
place-kepala = head panel (kepala)
place-punca = end panel (punca)
place-tabur = scattered (tabur)
place-tepi = border (tepi)

## Questions

answer-to = What is recorded for “{ $words }”
answer-colour = A colour's meaning
answer-custom = A custom
answer-use = How it is worn
answer-layout = The cloth's layout
answer-saying = A saying
answer-by-meaning = <i>It suits by meaning only. No custom is recorded for this occasion.</i>
answer-rank = <i>This is said of ceremonial or court dress. It is no everyday ban.</i>
answer-local = <i>Told by a local weaver.</i>
answer-plan = Plan a cloth for this occasion
answer-missing = Nothing is recorded on “{ $words }”. This is the nearest.
answer-no-motif = No motif is recorded for this occasion. The nearest is how cloth is worn at it.
answer-side-by-side = Side by side, as recorded:
answer-own-region = My region: { $region }
answer-ask-region = Where do you weave? I will put that region's motifs first.
words-near = The nearest in the catalogue:
talk-command = For that, tap /{ $name }
talk-thanks = You are welcome!
talk-buttons = To answer me, <b>tap one of the buttons</b> under my message. Need directions? Tap /help.
words-nothing =
    I have nothing on “{ $words }”. You can ask about:
    • a motif's name: <i>pucuk rebung</i>
    • an occasion: <i>cloth for a wedding</i>
    • a meaning or a colour: <i>long life</i>, <i>yellow</i>
    • a region: <i>motifs from Riau</i>
    Or send a photo of the cloth, or see /motifs.

## Lists

list-title-region = Motifs by region
list-by-region = Motifs in the catalogue: { $count }. Choose a region, or type your question.
list-title-family = Motifs by family
list-by-family = Choose a family of motifs.
list-of-all = Motifs in the catalogue: { $count }. Tap one to see its meaning.
list-of-region = Motifs of <b>{ $name }</b>: { $count }. Tap one to see its meaning.
list-of-family = The <b>{ $name }</b> family has { $count } motifs. Tap one to see its meaning.
list-no-region = Other regions
list-unpictured = Those without a number have no picture yet.
list-impressions = Tap an impression to see its motifs.
list-of-impression = Motifs that stand for <b>{ $name }</b>. Tap one to see its meaning.
list-none-carrying = No motif is known to stand for { $impression } yet.
list-empty = This list is still empty.
list-busy = The group is busy. Try again shortly, or open /motifs in a private chat with me.
list-families = By family
list-all = All motifs
page-number = Page { $page } of { $count }
page-back = ‹ Previous
page-on = Next ›
card-whole = 🖼 Whole cloth
whole-button = 🖼 Cloth { $number }
whole-cloth = The whole cloth. The outlined part is { $title }.
