command-tinjau = Review the records that wait
command-ekspor = Download the catalogue and all records

## One record

review-waiting =
    { $count ->
        [one] One record waits for review.
       *[other] { $count } records wait for review.
    }
review-welcome = You are a <b>curator</b>. Records that wait: { $count }. Check them with /review.
review-none = No record is waiting. Thank you!
review-none-found = No record matches this filter.
review-incomplete = Some of that record's files have not arrived. Try again later.
review-no-photo = ⚠️ This record has no photo, so it cannot be approved.
review-from = From: { $name }
review-credit = Photo credit: “{ $credit }”
review-private = 👤 Photos once rejected for a face or private details: { $count }. They stay hidden even if the record is approved.
review-unseen = ⚠️ I could not show one of the photos here.
review-like-records = ⚠️ Nearly the same photo is in record no. { $numbers }.
review-like-pictures = ⚠️ Nearly the same photo is in the catalogue, as { $names }.
doubt-not-cloth = ⚠️ A photo does not look like cloth.
doubt-other-motif = ⚠️ It looks more like { $motif }.
review-changed = Record no. { $number } has changed, so that choice was not carried out. This is how it stands now:
review-decided = This record is decided already, so that choice was not carried out.
review-ask-motif = Which motif is right for record no. { $number }? Tap one to <b>approve it</b> as that, or type another name.
review-ask-why-reject = Why is record no. { $number } rejected? Its contributor will be told. Choose below, or type your reason.
review-ask-why-imported = Why is record no. { $number } rejected? Choose below, or type your reason.
review-ask-why-relabel = Why is record no. { $number } <b>{ $motif }</b>? Its contributor will be told, and their own name for it is kept. Choose below, or type your reason.
review-told = Reason: { $reason }
review-kept-private = Its photos will not be shown, even if they are sent again.
review-button-start = Review now
review-button-approve = ✅ Approve
review-button-plain = Approve with no motif
review-button-relabel = Change motif
review-button-label = Choose motif
review-button-reject = ❌ Reject
review-button-correct = ✏️ Correct
review-button-map = 📍 Map
review-button-voices = 🎙 Voice
review-button-chart = Pattern sheet
review-button-all = All that wait
review-button-skip = Skip ›
review-button-meaning = Add a meaning to { $motif }

## Reasons: the button, and what the contributor reads

reason-button-unclear = The motif is unclear
reason-button-not-songket = It is not songket
reason-button-repeat = It was sent before
reason-button-people = A face or private details
reason-button-same-motif = Same motif, another name
reason-button-other-motif = It is another motif
reason-button-none = No reason
reason-unclear = The motif is unclear in the photo. Try closer, in good light.
reason-not-songket = The photo does not show songket.
reason-repeat = This cloth was sent before.
reason-people = The photo shows a face or private details. Try the cloth alone.
reason-same-motif = It is the same motif; the catalogue calls it by this name.
reason-other-motif = Its form fits this motif better.

## Sheets of ten, and their filters

queue-title = <b>{ $state }: { $count }</b>
queue-line = <b>{ $number }.</b> { $about }
queue-open-charted = 🧵 It has a chart: open it to see that.
queue-open-private = Open it to check that.
queue-open-restricted = 👤 Its source warns of restrictions, such as a person in the photo: open it to check.
queue-open-unlabelled = ❓ Open it to choose its motif.
queue-how = After each cloth come its named parts, and the catalogue's pictures to compare. Red is doubted, and 🧩 counts parts with no name. Tap a number to open one record.
queue-changed = The records on that sheet were decided or have changed, so none was approved.
queue-button-approve = ✅ Approve the { $count } unmarked
queue-button-doubted = Approve { $count }, those with ⚠️ too
queue-button-filter = 🔎 Filter
credits-ask = { $name } wants their photos credited to “{ $credit }”. If you accept, that is shown with the photos, in this bot and on the web.
credits-accepted = “{ $credit }” is accepted, and now shown with the photos.
credits-rejected = “{ $credit }” is rejected, and will not be shown.
credits-changed = “{ $credit }” was already decided, or its contributor has replaced it, so nothing changed.
filter-ask = Choose below, or type a contributor, a motif or part of a place's name.
filter-several = Which do you mean by “{ $name }”? Type it again with one of these: { $names }.
filter-imported = Imported
filter-state-waiting = Waiting
filter-state-doubted = Doubted
filter-state-approved = Approved
filter-state-rejected = Rejected

## Correcting a record

correct-ask = What needs correcting?
correct-ask-motifs = Type all of this cloth's motifs, with commas between them and the main one first.
correct-ask-place = Type its latitude and longitude, such as <i>0.7956, 102.0489</i>.
correct-bad-place = That is no latitude and longitude. An example: <i>0.7956, 102.0489</i>. Please type it again.
correct-button-photos = 🖼 Photos

## Local knowledge

known-ask-text = How is <b>{ $motif }</b> known where you are? Type its name, meaning or use in one message.
known-ask-region = Which region is this from? Type only the regency, district or state, such as <i>Siak</i>.
known-no-words = Please answer in words.
known-agrees = A weaver from <b>{ $region }</b>: this meaning is right.
known-differs = A weaver from <b>{ $region }</b>: “{ $text }”
known-terms = A curator reads it first. If it is accepted, anyone can see it in this bot and on the catalogue's website, with your region and <b>without your name</b>.
known-sent = Thank you! It has gone to the curators. You will hear from me.
known-already = You have already said that this meaning is right. Thank you!
known-withdrawn = All right, I have not kept it.
known-too-many = { $count } of your remarks already wait for a curator. Try again once they have been read.
known-gone = That remark no longer exists.
known-news-accepted = Your remark on <b>{ $motif }</b> was accepted, and is now on its card. Thank you!
known-news-rejected = A curator has read your remark on <b>{ $motif }</b>, and is not showing it on the card. Thank you for sharing it.
known-button-send = Send to the curators
known-button-region = Change region
known-button-cancel = Cancel
known-button-withdraw = Take it back
known-waiting = Weavers' remarks are waiting to be read.
known-none = Nothing more waits to be read.
known-is-waiting = If you accept it, it shows on the motif's card and on the catalogue's website.
known-is-accepted = This has been accepted.
known-outdated = ⚠️ The meaning has changed since they read it.
known-button-read = Read them now
known-button-waiting = 💬 Remarks ({ $count })
known-button-shown = 💬 Weavers' remarks
known-button-accept = ✅ Accept
known-button-reject = ❌ Reject
doubt-part = ⚠️ A part named { $name } looks more like { $motif }.
review-unnamed = 🧩 Parts with no name, which I do not learn yet: { $count }.
review-new-name = No. { $number } keeps the name “{ $name }”, which the catalogue lacks. You can add it below.
review-button-parts = 🧩 Name parts
review-button-name = 🧩 Name the parts of no. { $number }
alike-button-unnamed = 🧩 Unnamed parts ({ $count })
alike-button-doubted = ⚠️ Doubted parts ({ $count })
alike-button-look = See them now
alike-notice = ⚠️ Some parts that are new in the catalogue look more like another motif.
alike-unnamed = <b>These bright parts look alike, and have no name.</b> Which motif are they?
alike-new = <b>Named “{ $name }”, which the catalogue lacks.</b> I learn them once you add that motif, or choose another.
alike-doubted = ⚠️ These parts are named <b>{ $name }</b>, but look more like <b>{ $motif }</b>. Which is right?
alike-how = Tap or type one name for the { $count } chosen. If one is different, first tap its number to leave it out.
alike-one = Tap or type its name.
alike-stands = All right, the name stays.
alike-changed = Those parts have changed, or none was chosen, so nothing was named.
alike-none = No more parts are in this list.
