command-sunting = Add or edit a motif and its pictures
command-riwayat = See and undo changes

## Changes

decision-approve = Record no. { $number } approved as <b>{ $motif }</b>.
decision-approve-plain = Record no. { $number } approved with no motif.
decision-approve-many = Records approved together: { $detail }.
decision-relabel = Record no. { $number } relabelled and approved as <b>{ $motif }</b>.
decision-reject = Record no. { $number } rejected.
decision-correct = Record no. { $number } corrected.
decision-import = <b>{ $motif }</b> imported.
decision-add = Motif <b>{ $motif }</b> added.
decision-edit = Details of <b>{ $motif }</b> changed.
decision-meaning = Meaning of <b>{ $motif }</b> changed.
decision-impressions = Impressions of <b>{ $motif }</b> changed.
decision-sources = Sources of <b>{ $motif }</b> changed.
decision-confirm = Meaning and impressions of <b>{ $motif }</b> confirmed.
decision-rename = <b>{ $motif }</b> renamed <b>{ $detail }</b>.
decision-merge = <b>{ $motif }</b> merged into <b>{ $detail }</b>.
decision-delete = Motif <b>{ $motif }</b> deleted.
decision-card = Card picture of <b>{ $motif }</b> chosen.
decision-photo-move = Photos moved to <b>{ $motif }</b>: { $detail }.
decision-photo-hide = Photos hidden: { $detail }.
decision-photo-show = Photos no longer hidden: { $detail }.
decision-photo-remove = Photos removed from the catalogue: { $detail }.
decision-photo-back = Photos put back: { $detail }.
decision-photo-erase = Photos erased for good: { $detail }.
decision-knowledge-accepted = A weaver's remark on <b>{ $motif }</b> accepted.
decision-knowledge-rejected = A weaver's remark on <b>{ $motif }</b> rejected.
effect-added = { $what } added: { $count }
effect-updated = { $what } changed: { $count }
effect-refusals-added = Photos that got a refusal: { $count }
effect-refusals-updated = Photos whose refusal was lifted: { $count }
effect-cell = { $field }: <s>{ $before }</s> → { $after }
rows-motifs = Motifs
rows-records = Records
rows-pictures = Imported photos
rows-record_photos = Records' photos
rows-local_knowledge = Weavers' remarks
rows-impressions = Impressions
field = { $name }: { $value }
field-name = Name
field-aliases = Other names
field-region = Region
field-meaning_id = Meaning (Indonesian)
field-meaning_ms = Meaning (Malay)
field-meaning_en = Meaning (English)
field-impressions = Impressions
field-sources = Sources
field-motif = Motif
field-motifs = Motifs
field-weaver = Weaver
field-place_name = Place
field-place = Coordinates
field-note = Note
field-reason = Reason
field-fields = Other fields

## History

history = <b>Changes to the catalogue</b>, newest first. Tap a number to see or undo it.
history-entry = #{ $id } { $what } ({ $when }, { $who })
history-undone-entry = #{ $id } <s>{ $what }</s> ({ $when }, { $who }; undone)
history-you = you
history-operator = the operator
history-forgotten = a curator
history-none = There are no changes yet.
history-ask = Undoing puts all of this back as it was, and deletes what it added.
history-records = Records that it touched: no. { $numbers }
history-undone = Undone: <s>{ $what }</s>
history-kept = Motifs that stay, since they have been used or edited since: { $names }.
history-still-hidden = Photos that stay hidden, since a refusal is not undone with it: { $count }.
history-gone = That change has been undone, or no longer exists.
history-button-undo = Undo
history-button-record = No. { $number }
history-button-undo-last = ↩ Undo that
history-button-review = Review no. { $number } again

## Motifs

edit-ask-name = Type the name of the motif to edit or to add.
edit-unknown = There is no motif called “{ $name }” yet. Choose below, or type another name.
edit-no-such-motif = There is no motif called “{ $name }”. Type another name, or add it first with /edit.
edit-choose = Which motif?
edit-language-id = Indonesian
edit-language-ms = Malay
edit-language-en = English
edit-to-check = ⚠️ Needs a check: the meaning was changed in another language.
edit-sources-dropped = This meaning now has no source. Add one with the “Sources” button.
edit-confirmed = ✅ Checked by a curator.
edit-unconfirmed = No curator has confirmed it yet.
edit-changed = This motif has just changed. Please read it again.
edit-merged = That motif has been merged into { $heir }, so nothing was changed. Open it again with /edit.
edit-ask-meaning = Type the meaning of <b>{ $motif }</b> in { $language }. The other languages are kept and marked for a check. Its old sources go if the new text is far from the old.
edit-ask-translation =
    Type the meaning of <b>{ $motif }</b> translated into { $language }:

    { $other }
edit-ask-check =
    The meaning of <b>{ $motif }</b> has been changed to: { $other }

    Type a new translation into { $language }, or tap “Still right”.
edit-fact-impressions =
    Type all the impressions of <b>{ $motif }</b>, with commas between them. Put + before a new one, as in <i>Kerukunan, +Gotong Royong</i>.

    Those we have: { $known }
edit-fact-sources = Where is this meaning of <b>{ $motif }</b> from? Type a link, a book, or a person who agrees to be named, one on each line. Its present sources are kept.
edit-fact-name = Type a new name for <b>{ $motif }</b>. Its old name will still find it.
edit-fact-aliases = Type all the other names of <b>{ $motif }</b>, with commas between them.
edit-fact-region = Type the region of <b>{ $motif }</b>.
edit-ask-merge = Which motif should <b>{ $motif }</b> join? Type the name of the one that stays.
edit-preview-merge = Merge <b>{ $motif }</b> into <b>{ $heir }</b>? Its names, photos, records and weavers' remarks move; its drawings do not. Its meaning is used only if { $heir } has none. You can undo this in /history.
edit-preview-delete = Delete <b>{ $motif }</b>? Its imported photos leave the catalogue too. Its records are kept, and wait for another motif. You can undo this in /history.
edit-button-add = + New motif “{ $name }”
edit-button-meaning = Change meaning ({ $language })
edit-button-translation = Translate into { $language }
edit-button-check = ⚠️ Check meaning ({ $language })
edit-button-still = Still right
edit-button-impressions = Impressions
edit-button-sources = Sources
edit-button-pictures = 🖼 Pictures ({ $count })
edit-button-more = More…
edit-button-name = Rename
edit-button-aliases = Other names
edit-button-region = Region
edit-button-merge = Merge
edit-button-card = See its card
edit-button-delete = 🗑 Delete motif
edit-button-yes-merge = Yes, merge
edit-button-yes-delete = Yes, delete
edit-button-confirm = ✅ Meaning and impressions are right

## Pictures

gallery-none = It has no pictures yet.
gallery-choose = Tap a photo's number to manage it, or to learn who can see it.
gallery-drawn = ⭐ puts that drawing on the card.
gallery-first = No. { $number } is on the card.
gallery-unseen = For curators only: no. { $number }.
gallery-of-record = From record no. { $number }.
gallery-of-change = The photos that change #{ $number } touched.
gallery-imported = An imported photo.
gallery-is-leads = It is on the motif's card.
gallery-ask-motif = Which motif should this photo move to? Type its name.
gallery-button-move = Move
gallery-button-hide = Hide
gallery-button-show = Show
gallery-button-off-web = Not on the web
gallery-button-on-web = Lift the web ban
gallery-button-remove = Remove
gallery-button-back = Put it back
gallery-button-card = ⭐ Card picture
gallery-button-motif = Its motif
gallery-button-record = Its record

## Why a change is refused

refused-bad-name = A motif's name needs letters, { $subject } at most.
refused-name-taken = That name already belongs to { $subject }. Type another, or merge the two.
refused-same-motif = A motif cannot be merged with itself.
refused-motif-gone = The motif { $subject } no longer exists.
refused-photo-gone = There is no such photo, or it has been deleted.
refused-record-gone = That record does not exist, or has been deleted.
refused-not-shown = Only a picture that everyone may see can be on a card.
refused-too-long = That is too long: { $subject } characters at most.
refused-too-many = Those are too many: { $subject } at most.
refused-unknown-impression = There is no impression “{ $subject }”. Check the spelling, or put + before it if it is new, and type them all again.
refused-overtaken = It cannot be undone yet, because change #{ $subject } builds on it. Undo that first.
refused-superseded = It can no longer be undone: what it changed was since corrected by its contributor, or erased.
refused-in-use = That motif has photos or a description by now. Undo those first, or delete the motif.
refused-change-gone = There is no change #{ $subject }.
decision-parts-name = Parts named <b>{ $motif }</b>: { $detail }.
decision-parts-out = Parts left out as no motif: { $detail }.
edit-no-photo = 📷 It has no photo yet, so I cannot recognise it. Send close photos of it with the caption <code>/record { $motif }</code>, and approve them in /review. Three different cloths are a good start. Or name a part of a photo that we already have.
gallery-waiting = Not learnt until their parts are named: no. { $number }.
gallery-is-part = The outlined part. Move and Remove concern only this part; Hide concerns the whole photo.
refused-no-part = No part of that photo has its motif's name yet. Name its parts first.
