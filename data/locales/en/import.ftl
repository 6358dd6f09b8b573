command-impor = Import a table or a ZIP of photos
import-how =
    Send the file here, up to 20 MB:
    • an inventory or a Kobo export (CSV, XLSX, XLS, ODS), in one ZIP with its photos
    • a table of motifs and their meanings
    • a ZIP with one folder for each motif
    • the records.csv of an /export that you have corrected

    You will see what it holds before anything changes.
import-too-large = A bot can only receive files up to 20 MB. Split it into several ZIPs, or ask the bot's operator to run songket import.
import-no-room = The bot's disk has no room for this file. Tell its operator.
import-reading = Reading the file…
import-title = <b>Import of { $name }</b>
import-refused = This cannot be imported yet, and nothing has changed. Correct it and send it again. The causes:
import-details = The details are in the file above.
import-changed = The catalogue has changed since, so nothing is imported yet. Look again:
import-done = ✅ Done. Records that wait are in /review.
import-mapping = ⏳ Finding the parts of the photos: { $done } of { $total }. Searches go on meanwhile.
import-mapped = ✅ The parts of all the photos have been found.
import-unnamed = Parts that teach nothing until a curator names them in /review: { $count }
import-gone = This import is finished or has expired. Send the file again if you need to.

## The preview

import-new-records = New cloth records: { $count }
import-waiting-records = • to wait for review: { $count }
import-new-pictures = New photos: { $count }
import-hidden-pictures = • for curators only: { $count }
import-web-pictures = • allowed on the web: { $count }
import-named-parts = Parts of photos that get a name: { $count }
import-new-impressions = New impressions: { $count }
import-corrected-records = Corrected records: { $count }
import-changed-pictures = Earlier photos whose permissions change: { $count }
import-known-pictures = Photos that are here already: { $count }
import-withdrawn-pictures = Photos that their site has withdrawn, to be deleted for good: { $count }
import-refusals = Refusals and erasures from the bot that made it, which will hold here too and cannot be undone: { $count }
import-new-motifs = New motifs ({ $count }): { $names }
import-changed-motifs = Changed motifs ({ $count }): { $names }
import-queried = Doubtful names ({ $count }): { $names }
import-remarks = Remarks on rows, columns or files: { $count }. See Details.
import-ask = Nothing has changed yet. Import it now?
import-nothing = There is nothing new in it.
import-button-confirm = ✅ Import
import-button-ask = Answer questions ({ $count })
import-button-details = Details
import-button-preview = See the summary
import-button-again = ↩ Change last answer

## Questions

import-questions-left = Questions after this one: { $count }
import-for-all = All: { $choice }
import-choice-new = Add it as new
import-choice-skip = Skip
import-choice-later = Review later
import-choice-shown = The photo may be shown
import-choice-hidden = It is for curators only
import-choice-impression = The motif has this impression
import-choice-field = Something else: keep it
import-choice-yes = Yes
import-choice-no = No
import-choice-motif = Yes, one motif
import-choice-wrapper = Each folder is a motif
import-choice-cloths = A cloth
import-choice-motifs = A motif
import-choice-none = No table
import-choice-day-first = 1 February
import-choice-month-first = 2 January
import-choice-text = Leave it as typed
import-choice-update = Update
import-choice-hide = Keep these for the curators
import-choice-ignore = Ignore it, show them
import-choice-keep = Keep
